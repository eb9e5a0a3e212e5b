#pragma once

#include "engine/rules/game.h"

namespace qubic {

// Moves that a position's own symmetry makes alike. The search tries one of each kind.
class SymmetricMoves {
 public:
  // Later on, symmetric positions are too rare to be worth looking for.
  static bool are_sought_in(const Position& position) { return position.ply() <= 8; }

  // If they are not `wanted`, every move stands for itself.
  SymmetricMoves(const Game& game, const Position& position, bool wanted = true);

  // The one of its kind that is searched.
  Move stand_in(Move move) const { return stand_ins_[move]; }

  // Of the moves that are alike, itself included.
  int count(Move move) const { return counts_[stand_in(move)]; }

  // The stand-ins of `moves`, which take over the others' priors.
  MoveSet merge(MoveSet moves, PerMove<float>& priors) const;

 private:
  PerMove<Move> stand_ins_;
  PerMove<std::uint16_t> counts_;
};

}  // namespace qubic
