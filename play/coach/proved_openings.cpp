#include "play/coach/proved_openings.h"

#include <array>

#include "engine/notation/notation.h"

namespace qubic {
namespace {

struct WinningFirstMove {
  std::string_view game;
  std::string_view move;
};

// tests/CMakeLists.txt has the solver prove each again.
constexpr std::array<WinningFirstMove, 3> kWinningFirstMoves{
    {{"qubic", "111"}, {"qubic", "112"}, {"connect-four", "4"}}};

}  // namespace

Solution proved_opening(const Game& game, const Position& position) {
  if (position.ply() > 2) return {};
  const auto is_the_position = [&](const Position& candidate) {
    return game.symmetries().canonical(candidate).position ==
           game.symmetries().canonical(position).position;
  };
  for (const auto& [name, move_name] : kWinningFirstMoves) {
    if (game.rules() != Rules::parse(name)) continue;
    const Move first = parse_move(game, {}, move_name);
    if (position.ply() == 0) return {Outcome::kWin, first};
    const Position lost = game.play({}, first);
    if (is_the_position(lost)) return {Outcome::kLoss};
    for (const Move reply : game.legal_moves(lost)) {
      if (is_the_position(game.play(lost, reply))) return {Outcome::kWin};
    }
  }
  return {};
}

}  // namespace qubic
