#include "train/run/trained_game.h"

#include <algorithm>

#include "mcts/inference/line_network.h"
#include "support/core/error.h"
#include "train/learner/export_check.h"

namespace qubic {

TrainedGame::TrainedGame(const GameFolder& its_folder, const TrainingOrder& order,
                         const TrainingConfig& run_config, const Model& model)
    : folder(its_folder),
      config(run_config),
      game(folder.paths().also_game.value_or(model.rules)),
      reference(order.make_reference
                    ? order.make_reference(game, model.transferred_to(game.rules()),
                                           config.training.device)
                    : nullptr),
      crew(order.crew()),
      window(game, config.training),
      rater(game, config, folder.paths(), crew, Rater::kMostPairs, &order.agents) {}

void TrainedGame::refill_window(int iterations_done, const Monitor& monitor) {
  const int first = std::max(1, iterations_done + 2 - config.training.window);
  for (int old = first; old <= iterations_done; ++old) {
    monitor.throw_if_stopped();
    if (folder.has_shard(old)) {
      add_to_window(old);
    } else {
      monitor.note(fmt::format("warning: {} is missing; training without it",
                               folder.paths().shard(old).string()));
    }
  }
}

Shard TrainedGame::add_to_window(int iteration) {
  try {
    Shard shard = folder.paths().read_shard(config, iteration);
    window.add(shard);
    return shard;
  } catch (const InputError& error) {
    throw InputError("{}. Restore the file, or delete it to go on without it", error.what());
  }
}

void TrainedGame::check_and_measure(const Model& model, MetricsRow& row) const {
  constexpr std::size_t kMeasuredInAllGames = 2000;
  constexpr std::size_t kFewestMeasured = 100;
  constexpr std::size_t kCheckedPositions = 32;
  const Model own = model.transferred_to(game.rules());
  if (reference) {
    std::vector<Position> positions(1);
    for (Rng rng(own.iteration); window.size() > 0 && positions.size() < kCheckedPositions;)
      positions.push_back(window.draw(rng).position);
    check_export(game, own, *reference, positions);
  }
  const std::vector<Sample> held_out = window.held_out(
      std::max(kMeasuredInAllGames / (1 + config.also_games.size()), kFewestMeasured));
  if (held_out.empty()) return;
  const Losses losses =
      own.has_kernels()
          ? measure_losses(game, *make_line_network(game, own), held_out)
          : measure_losses(game, *crew.in_batches(game, own), held_out, config.self_play.batch);
  row.held_out_policy_loss = losses.policy;
  row.held_out_value_loss = losses.value;
}

}  // namespace qubic
