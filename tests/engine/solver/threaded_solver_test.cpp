#include "engine/solver/solver.h"
#include "support/system/parallel.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(ThreadedSolver, GivesTheKnownValues) {
  for (const auto& [name, value] : std::map<std::string, Outcome>{
           {"qubic", Outcome::kWin}, {"grid:7x4,gravity", Outcome::kDraw}}) {
    const Game game(name);
    int shared_slices = 0;
    const ThreadRunner run_threads = [&](int threads, const auto& work, const auto& cancel) {
      ++shared_slices;
      run_on_threads(threads, work, cancel);
    };
    Solver solver(game, {.threads = 3, .run_threads = run_threads});
    const Solution solution = solver.solve({}, {});
    EXPECT_EQ(solution.value, value) << name;
    EXPECT_GT(shared_slices, 0) << name;
    if (!solution.move) continue;
    EXPECT_EQ(solver.value_of({}, *solution.move, {}), value) << name;
  }
}

}  // namespace qubic::test
