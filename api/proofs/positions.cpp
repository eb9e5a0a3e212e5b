#include "api/proofs/proofs.h"
#include "engine/notation/notation.h"
#include "engine/rules/perft.h"
#include "eval/strength/hard_positions.h"
#include "support/core/text.h"

namespace qubic {
namespace {

Result run_positions(const Request& request) {
  const Game game(request.rules());
  const Monitor& monitor = request.context.monitor;
  const PositionOrder order{.count = static_cast<std::size_t>(*request.whole("count")),
                            .nodes = *request.whole("nodes"),
                            .seed = request.seed(),
                            .threads = request.threads(),
                            .monitor = monitor};
  if (!request.has("seed"))
    monitor.note(
        fmt::format("{} {} gives these positions again", request.spelt("seed"), order.seed));
  const std::vector<TestPosition> tests = find_hard_positions(game, order);
  if (tests.empty())
    throw Failure("found no hard positions in {}; it is too easy, or needs more {}", game.name(),
                  request.spelt("nodes"));
  if (tests.size() < order.count)
    monitor.note(fmt::format("warning: {} gave only {}", game.name(),
                             counted(std::ssize(tests), "hard position")));

  Result result{{{"game", game.name()}, {"seed", order.seed}}, format_positions(game, tests)};
  for (const auto& [position, winning, value] : tests) {
    result.json["positions"].push_back({{"position", format_position(game, position)},
                                        {"value", winning.empty() ? "draw" : "win"},
                                        {"winning", move_names(game, winning.to_vector())}});
  }
  return result;
}

Result run_perft(const Request& request) {
  const Game game(request.rules());
  const auto depth = static_cast<int>(*request.whole("depth"));
  const Stopwatch watch;
  const std::uint64_t nodes = perft(game, request.position(game), depth, request.context.monitor,
                                    request.threads(), request.context.run_threads);
  return {{{"game", game.name()}, {"depth", depth}, {"nodes", nodes}, {"seconds", watch.seconds()}},
          fmt::format("{}\n", nodes)};
}

}  // namespace

Operation positions_operation() {
  return {"positions",
          "Find hard, solved positions for grading",
          {},
          {Option::whole("count", "how many", 1, 100'000).required(),
           Option::whole("nodes", "the solver's budget for each proof", 1, 1'000'000'000)
               .by_default(PositionOrder().nodes),
           game_option(), new_seed_option(), threads_option()},
          run_positions};
}

Operation perft_operation() {
  return {"perft",
          "Count the move sequences of a given length",
          {},
          {Option::whole("depth", "the number of moves", 0, kMaxCells).required(), game_option(),
           position_option(), threads_option()},
          run_perft};
}

}  // namespace qubic
