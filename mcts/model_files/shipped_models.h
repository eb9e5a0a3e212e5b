#pragma once

#include <optional>
#include <vector>

#include "engine/rules/rules.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/files.h"

// The files in the folder of shipped models.

namespace qubic {

// A general model plays every game that has none.
inline std::optional<Path> own_model_in(const Path& shipped_models, const Rules& rules) {
  const Path file = shipped_models / (rules.file_name() + ".h5");
  return std::filesystem::exists(file) ? std::optional(file) : std::nullopt;
}

// Throws InputError, with the path to give, if there is no such file but a shipped model of that
// name.
inline void refuse_name_of_shipped_model(const Path& shipped_models, const Path& file) {
  const Path shipped = shipped_models / file.filename().replace_extension(".h5");
  std::error_code unreadable;
  if (std::filesystem::exists(file, unreadable) || !std::filesystem::exists(shipped, unreadable))
    return;
  throw InputError("there is no {}. For the shipped model of that name, give {}",
                   printable(file.string()), printable(shipped.string()));
}

inline std::vector<Path> general_models_in(const Path& shipped_models) {
  return {shipped_models / "general.h5", shipped_models / "general-misere-wild.h5"};
}

inline Path general_model_in(const Path& shipped_models, const Rules& rules) {
  return general_models_in(shipped_models)[rules.is_misere_or_wild() ? 1 : 0];
}

}  // namespace qubic
