#pragma once

#include "engine/evaluator/evaluator.h"

namespace qubic {

// The priors of `moves` with `share` of their weight handed out at random, so that self-play also
// tries what the network dislikes.
PerMove<float> with_noise(PerMove<float> priors, MoveSet moves, float share, Rng rng);

}  // namespace qubic
