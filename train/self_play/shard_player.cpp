#include "train/self_play/shard_player.h"

#include <mutex>

#include "mcts/network/line_network.h"
#include "mcts/network/model_file.h"
#include "support/system/parallel.h"
#include "train/cluster/cluster.h"
#include "train/self_play/self_play.h"

namespace qubic {

PlayedShard play_shard(const ShardOrder& order, int threads, const ShardHooks& hooks,
                       Cluster* cluster) {
  PlayedShard played{{.rules = order.game.rules(),
                      .iteration = order.iteration,
                      .model_iteration = order.model.iteration,
                      .model_hash = order.model.hash()}};
  Shard& shard = played.shard;
  shard.games.resize(order.games.count);
  GameQueue queue(order.games);
  std::mutex totals;

  const auto play_here = [&] {
    const Stopwatch watch;
    const auto network = make_line_network(order.game, order.model);
    SelfPlayer player(order.game, *network, order.config.self_play);
    for (GameRange next = queue.take(1); next.count > 0; next = queue.take(1)) {
      shard.games[next.first - order.games.first] = player.play(
          derive_seed(order.config.seed, SeedUse::kSelfPlay, order.iteration, next.first),
          hooks.poll);
      hooks.on_games(1);
    }
    const std::scoped_lock lock(totals);
    shard.simulations += player.simulations();
    shard.evaluations += player.evaluations();
    played.seconds += watch.seconds() / threads;
  };

  // A cluster gets one more thread, which sleeps between messages.
  const std::string encoded_model = cluster != nullptr ? encode_model(order.model) : "";
  std::vector<Cluster::Part> parts;
  const auto work = [&](int thread) {
    if (thread == 0) hooks.meanwhile();
    if (thread < threads) return play_here();
    parts = cluster->play(order, encoded_model, queue, threads, hooks);
  };
  run_on_threads(threads + (cluster != nullptr ? 1 : 0), work, [&] { queue.clear(); });

  for (const auto& [first, bytes] : parts) {
    Shard part = decode_shard(bytes);
    std::ranges::move(part.games, shard.games.begin() + (first - order.games.first));
    shard.simulations += part.simulations;
    shard.evaluations += part.evaluations;
  }
  return played;
}

}  // namespace qubic
