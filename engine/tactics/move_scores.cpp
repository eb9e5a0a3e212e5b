#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

int line_worth(int own, int opposing, int length, const LineWeights& weights) {
  if (own > 0 && opposing > 0) return 0;
  if (own > 0) return own >= length - 2 ? weights.own_threat : weights.own;
  if (opposing > 0) return opposing >= length - 2 ? weights.opposing_threat : weights.opposing;
  return weights.empty;
}

}  // namespace

PerMove<int> score_moves(const Game& game, const Position& position, const LineWeights& weights) {
  const Bitboard own = position.of(position.mover());
  const Bitboard opposing = position.of(other(position.mover()));
  PerMove<int> scores;
  for (const Move move : game.legal_moves(position)) {
    for (const Bitboard line : game.board().lines_through(game.cell_of(move))) {
      scores[move] += line_worth(std::popcount(line & own), std::popcount(line & opposing),
                                 game.rules().line_length, weights);
    }
    if (game.rules().misere) scores[move] = -scores[move];
  }
  return scores;
}

double line_potential(const Game& game, const Position& position, Player player) {
  int sum = 0;
  for (const Bitboard line : game.board().lines()) {
    if ((line & position.of(other(player))) == 0)
      sum += 1 << std::popcount(line & position.of(player));
  }
  return static_cast<double>(sum) / (1 << game.rules().line_length);
}

}  // namespace qubic
