#include <random>

#include "cli/commands/commands.h"

#include "eval/report/strength_json.h"
#include "eval/strength/hard_positions.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

ExitStatus run_positions(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const PositionOrder order{
      .count = static_cast<std::size_t>(arguments.required_integer("count", 1, 100'000)),
      .nodes = arguments.integer("nodes", 1, 1'000'000'000).value_or(PositionOrder().nodes),
      .seed = static_cast<std::uint64_t>(arguments.seed().value_or(std::random_device()())),
      .threads = arguments.threads(),
      .monitor = context.monitor};
  if (!arguments.seed()) fmt::print(stderr, "--seed {} gives these positions again\n", order.seed);
  const std::vector<TestPosition> tests = find_hard_positions(game, order);
  if (tests.empty())
    throw Failure("found no hard positions in {}; it is too easy, or needs more --nodes",
                  game.name());
  if (tests.size() < order.count)
    fmt::print(stderr, "warning: {} gave only {}\n", game.name(),
               counted(std::ssize(tests), "hard position"));

  fmt::print("{}", arguments.json() ? json_line(positions_json(game, order.seed, tests))
                                    : format_positions(game, tests));
  return ExitStatus::kDone;
}

}  // namespace

Command positions_command() {
  return {"positions",
          "Find hard, solved positions for grading",
          {},
          {{"count", "N", "how many"},
           {"nodes", "N", "the solver's budget for each proof (default 2000)"},
           kGameFlag,
           kSeedFlag,
           kThreadsFlag,
           kJsonFlag},
          run_positions};
}

}  // namespace qubic
