#include "eval/strength/grading.h"

#include <unordered_set>
#include "eval/agents/referee.h"
#include "support/core/monitor.h"
#include "support/system/parallel.h"

namespace qubic {
namespace {

GradedMove judge(const Game& game, const TestPosition& test, Move move,
                 const GradingOptions& options) {
  GradedMove graded{test.position, move, Grade::kCorrect, test.winning};
  if (test.winning.contains(move)) return graded;
  if (options.lists_are_complete && !test.winning.empty())
    return {test.position, move, Grade::kWrong, test.winning};
  if (test.value == Outcome::kLoss) return graded;
  const Budget budget{.nodes = options.nodes, .monitor = options.monitor};
  const std::optional<Outcome> known =
      test.value || test.winning.empty() ? test.value : Outcome::kWin;
  Solver solver(game, options.solver);
  const std::optional<Outcome> kept =
      solver.value_of(test.position, move, budget,
                      known == Outcome::kWin ? std::optional(test.position.mover()) : std::nullopt);
  if (kept == Outcome::kWin) return graded;
  const Solution best = known ? Solution{known} : solver.solve(test.position, budget);
  if (best.move) graded.better.insert(*best.move);
  if (best.value == Outcome::kLoss || (kept && kept == best.value)) return graded;
  graded.grade = kept && best.value ? Grade::kWrong : Grade::kUnknown;
  return graded;
}

}  // namespace

GradeReport grade_agent(const Game& game, const AgentFactory& agent,
                        const std::vector<TestPosition>& tests, const GradingOptions& options) {
  AgentPool agents(agent, options.threads);
  ProgressMeter progress(options.monitor, "grading", "positions", std::ssize(tests));
  std::vector<GradedMove> answers(tests.size());
  parallel_for(tests.size(), options.threads, options.monitor, [&](std::size_t index, int thread) {
    Agent& player = agents.for_thread(thread);
    player.new_game(options.seed);
    const Move move =
        ask_for_move(player, History(game, tests[index].position), {.monitor = options.monitor})
            .move;
    answers[index] = judge(game, tests[index], move, options);
    progress.advance();
  });

  GradeReport report;
  std::unordered_set<Position, PositionHash> seen;
  for (const GradedMove& answer : answers) {
    const bool is_repeat = !seen.insert(agent.traits.plays_symmetric_positions_alike
                                            ? game.symmetries().canonical(answer.position).position
                                            : answer.position)
                                .second;
    report.overall.add(answer.grade, is_repeat);
    report.by_marks[answer.position.ply()].add(answer.grade, is_repeat);
    if (answer.grade != Grade::kCorrect) report.misses.push_back(answer);
  }
  return report;
}

std::string name_of(Grade grade) {
  return grade == Grade::kCorrect ? "correct" : grade == Grade::kWrong ? "wrong" : "unknown";
}

}  // namespace qubic
