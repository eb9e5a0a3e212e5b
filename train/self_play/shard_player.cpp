#include "train/self_play/shard_player.h"

#include <mutex>

#include "mcts/inference/line_network.h"
#include "support/system/parallel.h"
#include "train/self_play/self_play.h"

namespace qubic {

PlayedShard play_shard(const ShardOrder& order, const ShardCrew& crew, const Monitor& monitor) {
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
          derive_seed(order.config.seed, SeedUse::kSelfPlay, order.iteration, next.first), monitor);
      if (crew.progress != nullptr) crew.progress->advance();
    }
    const std::scoped_lock lock(totals);
    shard.simulations += player.simulations();
    shard.evaluations += player.evaluations();
    played.seconds += watch.seconds() / crew.threads;
  };

  // Remote players get one more thread, which sleeps between messages.
  std::vector<RemotePlayers::Part> parts;
  Helpers helpers;
  const auto work = [&](int thread) {
    if (thread == crew.threads) {
      parts = crew.remote->play(order, queue, crew.threads, monitor, crew.progress);
      return;
    }
    if (thread == 0) {
      if (crew.meanwhile) crew.meanwhile(helpers);
      helpers.dismiss();
    }
    play_here();
    helpers.help(thread);
  };
  run_on_threads(crew.threads + (crew.remote != nullptr ? 1 : 0), work, [&] {
    queue.clear();
    helpers.dismiss();
  });

  for (const auto& [first, bytes] : parts) {
    Shard part = decode_shard(bytes);
    std::ranges::move(part.games, shard.games.begin() + (first - order.games.first));
    shard.simulations += part.simulations;
    shard.evaluations += part.evaluations;
  }
  return played;
}

}  // namespace qubic
