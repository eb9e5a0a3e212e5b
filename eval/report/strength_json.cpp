#include "eval/report/strength_json.h"

#include "engine/rules/notation.h"

namespace qubic {
namespace {

Json grades_json(const GradeCounts& counts) {
  return {{"positions", counts.positions()}, {"correct", counts.correct},
          {"wrong", counts.wrong},           {"unknown", counts.unknown},
          {"accuracy", counts.accuracy()},   {"accuracy_interval", counts.interval().bounds()}};
}

Json certificate_json(const Certificate& certificate, std::int64_t steps, bool valid) {
  const Game game(certificate.rules);
  return {{"valid", valid},
          {"game", game.name()},
          {"position", format_position(game, certificate.start)},
          {"winner", std::string(1, letter_of(game, certificate.winner))},
          {"steps", steps}};
}

}  // namespace

Json solve_json(const Game& game, const SolveReport& report) {
  const auto& [value, best] = report.solution;
  Json result{{"game", game.name()},
              {"position", format_position(game, report.position)},
              {"value", format_value(value)},
              {"move", best ? Json(format_move(game, *best)) : Json()}};
  for (const Move move : report.move_values ? game.legal_moves(report.position) : MoveSet()) {
    result["moves"].push_back(
        {{"move", format_move(game, move)}, {"value", format_value((*report.move_values)[move])}});
  }
  if (report.progress.ruled_out) result["ruled_out"] = format_value(report.progress.ruled_out);
  result.update({{"nodes", report.nodes}, {"seconds", report.seconds}});
  return result;
}

Json book_json(const Game& game, const Position& start, const BookReport& report) {
  return {{"game", game.name()},
          {"position", format_position(game, start)},
          {"winner", std::string(1, letter_of(game, report.winner))},
          {"entries", report.book.size()},
          {"seconds", report.seconds}};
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

Json positions_json(const Game& game, std::uint64_t seed, const std::vector<TestPosition>& tests) {
  Json result{{"game", game.name()}, {"seed", seed}};
  for (const auto& [position, winning, value] : tests) {
    result["positions"].push_back({{"position", format_position(game, position)},
                                   {"value", winning.empty() ? "draw" : "win"},
                                   {"winning", move_names(game, winning.to_vector())}});
  }
  return result;
}

Json audit_json(const Game& game, const AgentFactory& agent, const AuditClaim& claim,
                const AuditResult& result) {
  Json escapes = Json::array();
  for (const History& escape : result.escapes) escapes.push_back(move_names(game, escape.moves()));
  return {{"proved", result.proved},
          {"positions", result.positions},
          {"escapes", escapes},
          {"seconds", result.seconds},
          {"result", result.proved     ? "proved"
                     : escapes.empty() ? "undecided"
                                       : "refuted"},
          {"game", game.name()},
          {"agent", agent.spec},
          {"seed", claim.seed}};
}

Json verified_json(const Certificate& certificate, std::int64_t steps, const Verified& verified) {
  Json result = certificate_json(certificate, steps, true);
  result.update({{"strategic_moves", verified.strategic_moves}, {"defences", verified.defences}});
  return result;
}

Json flawed_json(const Certificate& certificate, std::int64_t steps, const std::string& reason) {
  Json result = certificate_json(certificate, steps, false);
  result["reason"] = reason;
  return result;
}

}  // namespace qubic
