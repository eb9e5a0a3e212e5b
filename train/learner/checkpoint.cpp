#include "train/learner/checkpoint.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "mcts/model_files/model_file.h"
#include "support/core/error.h"

namespace qubic {

Checkpoint Checkpoint::starting_from(const Model& model) {
  const std::vector<float> zeros(model.weights.size());
  return {model, zeros, zeros};
}

bool Checkpoint::is_finite() const {
  const auto finite = [](const std::vector<float>& values) {
    return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
  };
  return finite(model.weights) && finite(first_moments) && finite(second_moments);
}

void write_checkpoint(Hdf5Writer& file, const Checkpoint& checkpoint) {
  write_model(file, checkpoint.model);
  if (checkpoint.model.custom) {
    write_tensors(file, "optimiser", checkpoint.custom_optimiser);
  } else {
    file.array<float>("first_moments", checkpoint.first_moments);
    file.array<float>("second_moments", checkpoint.second_moments);
  }
  file.attribute("steps", checkpoint.steps);
  file.attribute("next_shard_microseconds", checkpoint.next_shard_microseconds);
  file.attribute("fixed_keys", checkpoint.fixed_keys);
}

Checkpoint read_checkpoint(const Hdf5Reader& file) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  const Model model = read_model(file);
  const auto moments = [&](const std::string& name, float least) {
    if (model.custom) return std::vector<float>();
    std::vector<float> values = file.array<float>(name, model.weights.size());
    if (!std::ranges::all_of(values,
                             [&](float value) { return std::isfinite(value) && value >= least; }))
      throw InputError("damaged: '{}' holds a number that is out of range", name);
    return values;
  };
  return {model,
          moments("first_moments", std::numeric_limits<float>::lowest()),
          moments("second_moments", 0),
          file.number("steps", 0, kLargest / 2),
          file.number("next_shard_microseconds", 0, kLargest),
          file.has_attribute("fixed_keys") ? file.text("fixed_keys") : "",
          model.custom ? read_tensors(file, "optimiser") : PackedTensors()};
}

std::string encode_checkpoint(const Checkpoint& checkpoint) {
  Hdf5Writer file(kCheckpointFormat);
  write_checkpoint(file, checkpoint);
  return file.finish();
}

Checkpoint decode_checkpoint(std::string_view bytes) {
  const Hdf5Reader file(bytes);
  file.expect(kCheckpointFormat);
  return read_checkpoint(file);
}

Checkpoint load_checkpoint(const Path& path) {
  const std::string bytes = read_file(path, Hdf5Reader::kLargestFile);
  return with_origin(path.string(), [&] { return decode_checkpoint(bytes); });
}

}  // namespace qubic
