#include "mcts/search/symmetric_moves.h"

#include <utility>

namespace qubic {

SymmetricMoves::SymmetricMoves(const Game& game, const Position& position, bool wanted) {
  const bool sought = wanted && are_sought_in(position);
  if (sought) stand_ins_ = game.symmetries().stand_ins(position);
  for (const Move move : game.legal_moves(position)) {
    if (!sought) stand_ins_[move] = move;
    ++counts_[stand_in(move)];
  }
}

MoveSet SymmetricMoves::merge(MoveSet moves, PerMove<float>& priors) const {
  MoveSet searched;
  for (const Move move : moves) {
    assert(moves.contains(stand_in(move)));
    searched.insert(stand_in(move));
    if (stand_in(move) != move) priors[stand_in(move)] += std::exchange(priors[move], 0.0F);
  }
  return searched;
}

}  // namespace qubic
