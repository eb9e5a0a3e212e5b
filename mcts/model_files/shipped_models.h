#pragma once

#include <optional>
#include <vector>

#include "engine/rules/rules.h"
#include "support/system/files.h"

// The files in the folder of shipped models.

namespace qubic {

// A general model plays every game that has none.
inline std::optional<Path> own_model_in(const Path& shipped_models, const Rules& rules) {
  const Path file = shipped_models / (rules.file_name() + ".h5");
  return std::filesystem::exists(file) ? std::optional(file) : std::nullopt;
}

inline std::vector<Path> general_models_in(const Path& shipped_models) {
  return {shipped_models / "general.h5", shipped_models / "general-misere-wild.h5"};
}

inline Path general_model_in(const Path& shipped_models, const Rules& rules) {
  return general_models_in(shipped_models)[rules.is_misere_or_wild() ? 1 : 0];
}

}  // namespace qubic
