#pragma once

#include "engine/rules/game.h"

namespace qubic {

// What a live line adds to the score of its cells, by whose marks it holds. A line "threatens" if
// one more mark would make a threat. The defaults build up to threats, since making one spends it.
struct LineWeights {
  int empty = 2;
  int own = 7;
  int own_threat = 3;
  int opposing = 4;
  int opposing_threat = 9;
};

// A quick opinion of each legal move from the live lines through its cell. Higher is better.
PerMove<int> score_moves(const Game& game, const Position& position,
                         const LineWeights& weights = {});

// The scores on a scale whose softmax is how someone who only counts lines might choose.
PerMove<float> line_count_logits(const Game& game, const Position& position);

// The sum over the player's live lines of a half to the power of the marks that they lack.
double line_potential(const Game& game, const Position& position, Player player);

}  // namespace qubic
