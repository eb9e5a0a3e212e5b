#pragma once

#include <string>
#include <string_view>

#include "mcts/network/model.h"
#include "support/formats/hdf5.h"
#include "support/system/files.h"
#include "support/system/output.h"

namespace qubic {

inline constexpr FileFormat kModelFormat{"qubic-model", 1};
inline constexpr Purpose kModelFile{
    "a model", [](const Path& file) { return has_hdf5_format(file, kModelFormat); }};

// Of a custom network's weights. Its checkpoint, with the optimiser's state, must stay readable.
inline constexpr std::size_t kMostCustomBytes = Hdf5Reader::kLargestFile / 4;

void write_tensors(Hdf5Writer& file, const std::string& name, const PackedTensors& tensors);
PackedTensors read_tensors(const Hdf5Reader& file, const std::string& name);

// The model's attributes and weights, in a model file or a checkpoint.
void write_model(Hdf5Writer& file, const Model& model);
Model read_model(const Hdf5Reader& file);

// The name that a model file gives it, such as "lines-2".
std::string_view architecture_of(const Model& model);

// The bytes of a model file.
std::string encode_model(const Model& model);
Model decode_model(std::string_view bytes);

// Loads a model file, or a run directory's current model. Throws InputError naming the file.
Model load_model(const Path& path);

// The same, but it also takes a custom model, which the other readers refuse.
Model load_any_model(const Path& path);

}  // namespace qubic
