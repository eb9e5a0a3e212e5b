#include "train/shard_player.h"

#include <atomic>
#include <mutex>

#include "mcts/line_network.h"
#include "support/parallel.h"
#include "train/self_play.h"

namespace qubic {

PlayedShard play_shard(const ShardOrder& order, int threads, const ShardHooks& hooks) {
  const int games = order.config.self_play.games;
  PlayedShard played{{.rules = order.game.rules(),
                      .iteration = order.iteration,
                      .model_iteration = order.model.iteration,
                      .model_hash = order.model.hash()}};
  played.shard.games.resize(games);

  std::atomic<int> next_game{0};
  std::mutex totals;
  const auto work = [&](int thread) {
    if (thread == 0) hooks.meanwhile();
    const Stopwatch watch;
    const auto network = make_line_network(order.game, order.model);
    SelfPlayer player(order.game, *network, order.config.self_play);
    for (int number = next_game++; number < games; number = next_game++) {
      played.shard.games[number] = player.play(
          derive_seed(order.config.seed, SeedUse::kSelfPlay, order.iteration, number), hooks.poll);
      hooks.on_game();
    }
    const std::scoped_lock lock(totals);
    played.shard.simulations += player.simulations();
    played.shard.evaluations += player.evaluations();
    played.seconds += watch.seconds() / threads;
  };
  run_on_threads(threads, work, [&] { next_game = games; });
  return played;
}

}  // namespace qubic
