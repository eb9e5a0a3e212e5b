#include <random>

#include "cli/commands/commands.h"
#include "engine/rules/notation.h"
#include "eval/strength/hard_positions.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/formats/json.h"

namespace qubic {
namespace {

ExitStatus run_positions(const Arguments& arguments) {
  const Game game(arguments.rules());
  const PositionOrder order{
      .count = static_cast<std::size_t>(arguments.required_integer("count", 1, 100'000)),
      .nodes = arguments.integer("nodes", 1, 1'000'000'000).value_or(PositionOrder().nodes),
      .seed = static_cast<std::uint64_t>(arguments.seed().value_or(std::random_device()())),
      .threads = arguments.threads()};
  if (!arguments.seed()) fmt::print(stderr, "--seed {} gives these positions again\n", order.seed);
  const std::vector<TestPosition> tests = find_hard_positions(game, order);
  if (tests.empty()) throw Failure("found no hard positions in {}; try more --nodes", game.name());
  if (tests.size() < order.count)
    fmt::print(stderr, "warning: {} gave only {}\n", game.name(),
               counted(std::ssize(tests), "hard position"));
  Json result{{"game", game.name()}, {"seed", order.seed}};
  for (const auto& [position, winning] : tests) {
    result["positions"].push_back({{"position", format_position(game, position)},
                                   {"value", winning.empty() ? "draw" : "win"},
                                   {"winning", move_names(game, winning.to_vector())}});
  }
  fmt::print("{}", arguments.json() ? json_line(result) : format_positions(game, tests));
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
