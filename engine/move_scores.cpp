#include "engine/move_scores.h"

namespace qubic {
namespace {

int line_worth(int own, int opposing, int length) {
  if (own > 0 && opposing > 0) return 0;
  // Making a threat spends it, so building up to one is worth more.
  if (own > 0) return own >= length - 2 ? 3 : 7;
  if (opposing > 0) return opposing >= length - 2 ? 9 : 4;
  return 2;
}

}  // namespace

PerMove<int> score_moves(const Game& game, const Position& position) {
  const Bitboard own = position.of(position.mover());
  const Bitboard opposing = position.of(other(position.mover()));
  PerMove<int> scores;
  for (const Move move : game.legal_moves(position)) {
    for (const Bitboard line : game.board().lines_through(game.cell_of(move))) {
      scores[move] += line_worth(std::popcount(line & own), std::popcount(line & opposing),
                                 game.rules().line_length);
    }
    if (game.rules().misere) scores[move] = -scores[move];
  }
  return scores;
}

}  // namespace qubic
