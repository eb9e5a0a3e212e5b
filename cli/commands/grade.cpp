#include "cli/commands/commands.h"
#include "engine/rules/notation.h"

#include "eval/report/strength_json.h"
#include "eval/strength/grading.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/present/table.h"

namespace qubic {
namespace {

std::string grade_report_text(const Game& game, const GradeReport& report) {
  constexpr std::size_t kMostMissesShown = 20;
  Table misses{{"Missed position", "Played", "Grade", "Better"}, 4};
  for (const auto& [position, played, grade, better] : report.misses) {
    if (misses.rows.size() == kMostMissesShown) break;
    misses.rows.push_back({format_position(game, position), format_move(game, played),
                           name_of(grade), format_moves(game, better.to_vector())});
  }
  std::string text = misses.rows.empty() ? "" : misses.text();
  if (report.misses.size() > kMostMissesShown) {
    text +=
        fmt::format("and {} more, which --json lists\n", report.misses.size() - kMostMissesShown);
  }

  Table table{{"Marks", "Positions", "Correct", "Wrong", "Unknown", "Accuracy", "95% interval"}};
  const auto add_row = [&](const std::string& label, const GradeCounts& counts) {
    table.rows.push_back({label, with_commas(counts.positions()), with_commas(counts.correct),
                          with_commas(counts.wrong), with_commas(counts.unknown),
                          format_percent(counts.accuracy()), format_percent(counts.interval())});
  };
  for (const auto& [marks, counts] : report.by_marks) add_row(std::to_string(marks), counts);
  add_row("All", report.overall);
  return text + (text.empty() ? "" : "\n") + table.text();
}

// A file of positions does not name its game.
std::vector<TestPosition> positions_to_grade(const Game& game, const Arguments& arguments) {
  try {
    return read_positions(game, arguments.operands()[0]);
  } catch (const InputError& error) {
    if (arguments.has("game") || !std::filesystem::exists(arguments.operands()[0])) throw;
    throw error.with_remedy(fmt::format("if it is not for {}, give", game.name()), "game");
  }
}

ExitStatus run_grade(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const GradingOptions options{
      .nodes = arguments.integer("nodes", 0, Budget::kUnlimited).value_or(GradingOptions().nodes),
      .seed = static_cast<std::uint64_t>(arguments.seed().value_or(1)),
      .threads = arguments.threads(),
      .monitor = context.monitor,
      .lists_are_complete = arguments.has("complete"),
      .guide = arguments.guide(game, context.agents)};
  const AgentFactory agent = context.agents.load(game, arguments.required_text("agent"));
  const GradeReport report = grade_agent(game, agent, positions_to_grade(game, arguments), options);
  fmt::print("{}", arguments.json() ? json_line(grade_json(game, report))
                                    : grade_report_text(game, report));
  return ExitStatus::kDone;
}

}  // namespace

Command grade_command() {
  return {
      "grade",
      "Measure how often an agent keeps a position's value",
      {"FILE", 1, 1},
      {{"agent", "SPEC", "who is graded"},
       {"nodes", "N", "the solver's budget for a move that is not listed (default 200000)"},
       {"complete", "", "the file lists every move that keeps the value, so any other is wrong"},
       kGuideFlag,
       kGameFlag,
       kSeedFlag,
       kThreadsFlag,
       kJsonFlag},
      run_grade};
}

}  // namespace qubic
