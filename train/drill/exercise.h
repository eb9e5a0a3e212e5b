#pragma once

#include "train/drill/tutor.h"
#include "train/gradient/losses.h"

namespace qubic {

// A position to train on, in which the network must shun the tutor's bad moves.
struct Exercise {
  Sample sample;
  MoveSet bad_moves;

  // The target is the network's own opinion, with the tutor's move put ahead. Any more change would
  // alter its moves elsewhere, and lead to positions that no audit has seen.
  static Exercise of(const Game& game, Evaluator& network, const Position& position,
                     const Tutor::Notes& notes);

  bool is_passed_by(const Game& game, Evaluator& network) const;
};

}  // namespace qubic
