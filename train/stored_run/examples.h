#pragma once

#include <vector>

#include "train/data/shard.h"
#include "train/gradient/losses.h"

namespace qubic {

// A searched position, for a learner other than ours.
struct Example {
  Sample sample;          // As `samples_of` makes it.
  Chances estimate;       // The search's own.
  std::int64_t game = 0;  // Counted from 0, through all the shards.
  Move played;
  Outcome outcome = Outcome::kDraw;  // For the mover.
  std::vector<MoveResult> moves;
};

struct Examples {
  Rules rules;
  std::vector<Example> rows;     // In the order of their games.
  bool has_move_values = false;  // In any of the shards.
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
