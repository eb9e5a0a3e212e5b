#include "train/stored_run/graded_positions.h"

#include "eval/strength/hard_positions.h"
#include "support/core/error.h"
#include "support/system/output.h"

namespace qubic {

std::vector<TestPosition> graded_positions(const Game& game, const TrainingConfig& config,
                                           const RunPaths& paths, int threads,
                                           const Monitor& monitor) {
  if (config.grading.positions == 0) return {};
  if (std::filesystem::exists(paths.graded_positions())) return paths.read_graded_positions(config);
  const std::vector<TestPosition> tests =
      find_hard_positions(game, {.count = static_cast<std::size_t>(config.grading.positions),
                                 .seed = derive_seed(config.seed, SeedUse::kGrading),
                                 .threads = threads,
                                 .monitor = monitor});
  if (tests.empty()) throw Failure("found no hard positions in {} to grade on", game.name());
  publish_file(paths.graded_positions(), kStateOfAJob, format_positions(game, tests));
  return tests;
}

}  // namespace qubic
