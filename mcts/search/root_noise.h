#pragma once

#include "engine/evaluator/evaluator.h"

namespace qubic {

// The priors of `moves` with `share` of their weight handed out at random, so that self-play also
// tries what the network dislikes. Moves with a higher `lean`, which is a logit, tend to get more.
PerMove<float> with_noise(PerMove<float> priors, MoveSet moves, float share, Rng rng,
                          const PerMove<float>& lean = {});

// With more moves than simulations, a search tries little but what the network already likes. One
// that starts out liking useless moves then draws its games, and has nothing to learn from. So on
// such boards the noise leans towards the cells on live lines. Elsewhere this is all zeros.
PerMove<float> lean_of_noise(const Game& game, const Position& position);

}  // namespace qubic
