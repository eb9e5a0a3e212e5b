#pragma once

#include <vector>

#include "train/data/shard.h"

namespace qubic {

// Searched positions in the order of their games, for a learner other than ours. The lists are
// equally long.
struct Examples {
  Rules rules;
  std::vector<Position> positions;
  std::vector<Policy> policies;
  std::vector<Chances> targets;    // As `samples_of` makes them.
  std::vector<Chances> estimates;  // The search's own.
};

struct ExampleOptions {
  double outcome_weight = 0;
  std::optional<std::uint64_t>
      symmetry_seed;  // If set, each position comes in a random symmetric form.
};

// Each path is a shard, a run, or a folder of shards. Throws InputError or Stopped.
Examples load_examples(const std::vector<Path>& paths, const ExampleOptions& options,
                       const Monitor& monitor = {});

}  // namespace qubic
