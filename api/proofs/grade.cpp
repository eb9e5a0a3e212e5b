#include "api/proofs/proofs.h"
#include "engine/notation/notation.h"
#include "eval/strength/grading.h"
#include "support/core/text.h"
#include "support/present/table.h"

namespace qubic {
namespace {

Json grades_json(const GradeCounts& counts) {
  return {{"positions", counts.positions()}, {"correct", counts.correct},
          {"wrong", counts.wrong},           {"unknown", counts.unknown},
          {"accuracy", counts.accuracy()},   {"accuracy_interval", counts.interval().bounds()}};
}

Json grade_json(const Game& game, const GradeReport& report) {
  Json result = grades_json(report.overall);
  for (const auto& [marks, counts] : report.by_marks) {
    Json row{{"marks", marks}};
    row.update(grades_json(counts));
    result["by_marks"].push_back(row);
  }
  result["missed"] = Json::array();
  for (const auto& [position, played, grade, better] : report.misses) {
    result["missed"].push_back({{"position", format_position(game, position)},
                                {"move", format_move(game, played)},
                                {"grade", name_of(grade)},
                                {"better", move_names(game, better.to_vector())}});
  }
  return result;
}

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
std::vector<TestPosition> positions_to_grade(const Game& game, const Request& request) {
  try {
    return read_positions(game, request.operands[0]);
  } catch (const InputError& error) {
    if (request.has("game") || !std::filesystem::exists(request.operands[0])) throw;
    throw error.with_remedy(fmt::format("if it is not for {}, give", game.name()), "game");
  }
}

Result run_grade(const Request& request) {
  const Game game(request.rules());
  const GradingOptions options{.nodes = *request.whole("nodes"),
                               .seed = request.seed(),
                               .threads = request.threads(),
                               .monitor = request.context.monitor,
                               .lists_are_complete = request.has("complete"),
                               .solver = request.solver(game)};
  const AgentFactory agent = request.agent(game);
  const GradeReport report = grade_agent(game, agent, positions_to_grade(game, request), options);
  return {grade_json(game, report), grade_report_text(game, report)};
}

}  // namespace

Operation grade_operation() {
  return {"grade",
          "Measure how often an agent keeps a position's value",
          {"FILE", 1, 1},
          {Option::text("agent", "SPEC", "who is graded").required(),
           Option::whole("nodes", "the solver's budget for a move that is not listed", 0)
               .by_default(GradingOptions().nodes),
           Option::a_switch(
               "complete", "the file lists every move that keeps the value, so any other is wrong"),
           guide_option(), game_option(), seed_option().by_default(1), threads_option()},
          run_grade};
}

}  // namespace qubic
