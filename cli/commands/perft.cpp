#include "engine/rules/perft.h"

#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "support/core/stopwatch.h"
#include "support/formats/json.h"

namespace qubic {
namespace {

ExitStatus run_perft(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const auto depth = static_cast<int>(arguments.required_integer("depth", 0, kMaxCells));
  const Stopwatch watch;
  const std::uint64_t nodes =
      perft(game, arguments.position(game), depth, arguments.threads(), context.monitor);
  const Json result{
      {"game", game.name()}, {"depth", depth}, {"nodes", nodes}, {"seconds", watch.seconds()}};
  fmt::print("{}", arguments.json() ? json_line(result) : fmt::format("{}\n", nodes));
  return ExitStatus::kDone;
}

}  // namespace

Command perft_command() {
  return {
      "perft",
      "Count the move sequences of a given length",
      {},
      {{"depth", "N", "the number of moves"}, kGameFlag, kPositionFlag, kThreadsFlag, kJsonFlag},
      run_perft};
}

}  // namespace qubic
