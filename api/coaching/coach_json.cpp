#include "api/coaching/coach_json.h"

#include <algorithm>

#include "engine/notation/notation.h"

namespace qubic {
namespace {

Json chances_json(const std::optional<Chances>& chances) {
  if (!chances) return nullptr;
  return {
      {"win", chances->win}, {"draw", chances->draw}, {"loss", std::max(chances->loss(), 0.0F)}};
}

Json standing_json(const Standing& standing) {
  return {{"chances", chances_json(standing.chances)}, {"value", format_value(standing.proved)}};
}

}  // namespace

Json findings_json(const Findings& findings, const std::string& agent) {
  const auto& [game, position, analysis, forced_sequence, proved_move] = findings;
  Json moves = Json::array();
  for (const MoveReport& report : analysis.moves) {
    moves.push_back({{"move", format_move(game, report.move)},
                     {"prior", report.prior},
                     {"visits", report.visits},
                     {"chances", chances_json(report.chances)},
                     {"value", format_value(report.proved)}});
  }
  return {{"position", format_position(game, position)},
          {"move", format_move(game, analysis.result.best)},
          {"value", format_value(analysis.result.proved)},
          {"proved_move", proved_move ? Json(format_move(game, *proved_move)) : Json()},
          {"chances", chances_json(analysis.result.chances)},
          {"simulations", analysis.result.simulations},
          {"expected_line", move_names(game, analysis.expected_line)},
          {"forced_sequence", move_names(game, forced_sequence)},
          {"moves", moves},
          {"agent", agent}};
}

Json review_json(const Review& review, const std::string& agent) {
  const Game& game = review.history.game();
  Json moves = Json::array();
  for (const ReviewedMove& move : review.moves) {
    Json before = standing_json(move.before);
    before["not_lost"] = move.before.is_proved_not_lost;
    moves.push_back(
        {{"move", format_move(game, move.move)},
         {"player", std::string(1, letter_of(game, move.mover))},
         {"verdict", name_of(move.verdict)},
         {"proved", move.proved},
         {"better", move.better.empty() ? Json() : Json(format_move(game, move.better[0]))},
         {"better_line", move_names(game, move.better)},
         {"punishment", move_names(game, move.punishment)},
         {"before", before},
         {"after", standing_json(move.after)}});
  }
  const std::optional<Defeat>& defeat = review.defeat;
  return {{"game", game.name()},
          {"start", format_position(game, review.history.start())},
          {"moves", moves},
          {"loser", defeat ? Json(std::string(1, letter_of(game, defeat->loser))) : Json()},
          {"losing_turn", defeat && defeat->ply ? Json(*defeat->ply + 1) : Json()},
          {"losing_turn_proved", defeat && defeat->is_proved},
          {"agent", agent}};
}

Json puzzle_json(const Game& game, const Puzzle& puzzle) {
  std::vector<Move> right_moves;
  for (const Move move : puzzle.right_moves) right_moves.push_back(move);
  return {{"position", format_position(game, puzzle.position)},
          {"theme", theme_names()[static_cast<std::size_t>(puzzle.theme)]},
          {"difficulty", difficulty_names()[static_cast<std::size_t>(puzzle.difficulty(game))]},
          {"length", puzzle.length},
          {"value", format_value(puzzle.value)},
          {"solution", move_names(game, puzzle.solution)},
          {"right_moves", move_names(game, right_moves)}};
}

}  // namespace qubic
