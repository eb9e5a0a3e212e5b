#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "mcts/network/model.h"
#include "support/formats/hdf5.h"

namespace qubic {

inline constexpr FileFormat kCheckpointFormat{"qubic-checkpoint", 1};

// All that the learner needs to go on: the weights and the optimiser's state.
struct Checkpoint {
  Model model;
  std::vector<float> first_moments;
  std::vector<float> second_moments;
  std::int64_t steps = 0;

  // Spent on the next iteration's games, which were played while this one was learned.
  std::int64_t next_shard_microseconds = 0;

  // The keys that its run cannot change, as lines of "KEY = VALUE". Empty if not recorded.
  std::string fixed_keys;

  PackedTensors custom_optimiser;  // A custom model has this in place of the moments.

  static Checkpoint starting_from(const Model& model);

  // False once training has diverged.
  bool is_finite() const;
};

// For files that hold more than a checkpoint.
void write_checkpoint(Hdf5Writer& file, const Checkpoint& checkpoint);
Checkpoint read_checkpoint(const Hdf5Reader& file);

std::string encode_checkpoint(const Checkpoint& checkpoint);

// Throws InputError, which `load_checkpoint` starts with the path.
Checkpoint decode_checkpoint(std::string_view bytes);
Checkpoint load_checkpoint(const Path& path);

}  // namespace qubic
