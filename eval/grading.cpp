#include "eval/grading.h"

#include "engine/solver.h"
#include "support/parallel.h"
#include "support/progress.h"

namespace qubic {
namespace {

Grade judge(const Game& game, const TestPosition& test, Move move, std::int64_t nodes) {
  if (test.winning.contains(move)) return Grade::kCorrect;
  const Position& position = test.position;
  const bool known_win = !test.winning.empty();
  Solver solver(game);
  const std::optional<Outcome> kept = solver.value_of(
      position, move, Budget{nodes}, known_win ? std::optional(position.mover()) : std::nullopt);
  if (kept == Outcome::kWin) return Grade::kCorrect;

  const std::optional<Outcome> value =
      known_win ? Outcome::kWin : solver.solve(position, Budget{nodes}).value;
  if (value == Outcome::kLoss) return Grade::kCorrect;
  if (!value || !kept) return Grade::kUnknown;
  return kept == value ? Grade::kCorrect : Grade::kWrong;
}

}  // namespace

GradeReport grade_agent(const Game& game, const AgentFactory& agent,
                        const std::vector<TestPosition>& tests, const GradingOptions& options) {
  AgentPool agents(agent, options.threads);
  Progress progress("grading", "positions", std::ssize(tests));
  std::vector<std::pair<Move, Grade>> answers(tests.size());
  parallel_for(tests.size(), options.threads, [&](std::size_t index, int thread) {
    Agent& player = agents.for_thread(thread);
    player.new_game(options.seed);
    const Move move = player.choose(History(game, tests[index].position), {}).move;
    answers[index] = {move, judge(game, tests[index], move, options.nodes)};
    progress.advance();
  });

  GradeReport report;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    const auto [move, grade] = answers[index];
    report.overall.add(grade);
    report.by_marks[tests[index].position.ply()].add(grade);
    if (grade != Grade::kCorrect) report.misses.push_back({tests[index], move, grade});
  }
  return report;
}

}  // namespace qubic
