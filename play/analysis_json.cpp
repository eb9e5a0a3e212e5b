#include "play/analysis_json.h"

#include <algorithm>

#include "engine/rules/notation.h"

namespace qubic {
namespace {

Json chances_json(const std::optional<Chances>& chances) {
  if (!chances) return nullptr;
  return {
      {"win", chances->win}, {"draw", chances->draw}, {"loss", std::max(chances->loss(), 0.0F)}};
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

}  // namespace qubic
