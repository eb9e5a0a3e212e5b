// The work that the search and the solver do in a few seconds, on one thread and on two.

#include "engine/solver/solver.h"
#include "support/system/parallel.h"
#include "tests/bench/rates.h"
#include "tests/helpers/games.h"

namespace qubic::test {
namespace {

void search_threads(benchmark::State& state, const char* name, const char* moves) {
  const Game game(name);
  const AgentFactory agent =
      load_agent(game, fmt::format("model:movetime=2000,threads={}", state.range(0)));
  std::int64_t simulations = 0;
  while (state.KeepRunning())
    simulations += agent.create()->choose(History(game, after(game, moves)), {}).simulations;
  report_rate(state, "simulations", simulations);
}

void solver_threads(benchmark::State& state, const char* name, const char* moves) {
  const Game game(name);
  std::int64_t nodes = 0;
  while (state.KeepRunning()) {
    Solver solver(game, {.guide = shipped_guide(game),
                         .threads = static_cast<int>(state.range(0)),
                         .run_threads = run_on_threads});
    solver.solve(after(game, moves), {.seconds = 4});
    nodes += solver.nodes();
  }
  report_rate(state, "nodes", nodes);
}

constexpr auto kOneAndTwo = [](auto* job) { job->Arg(1)->Arg(2)->UseRealTime(); };

// Two jobs that share nothing show the most that this machine's second core can add.
constexpr auto kSideBySide = [](auto* job) { job->Arg(1)->Threads(2)->UseRealTime(); };

BENCHMARK_CAPTURE(search_threads, connect_four, "connect-four", "4 4")->Apply(kOneAndTwo);
BENCHMARK_CAPTURE(search_threads, connect_four, "connect-four", "4 4")->Apply(kSideBySide);
BENCHMARK_CAPTURE(search_threads, gomoku, "gomoku", "a1 h8")->Apply(kOneAndTwo);
BENCHMARK_CAPTURE(search_threads, gomoku, "gomoku", "a1 h8")->Apply(kSideBySide);
BENCHMARK_CAPTURE(solver_threads, qubic, "qubic", "112")->Apply(kOneAndTwo);
BENCHMARK_CAPTURE(solver_threads, qubic, "qubic", "112")->Apply(kSideBySide);
BENCHMARK_CAPTURE(solver_threads, score_four, "score-four", "")->Apply(kOneAndTwo);
BENCHMARK_CAPTURE(solver_threads, score_four, "score-four", "")->Apply(kSideBySide);

}  // namespace
}  // namespace qubic::test
