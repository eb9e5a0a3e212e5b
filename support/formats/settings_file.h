#pragma once

#include <optional>
#include <string>

#include "support/documents/settings.h"
#include "support/system/files.h"

namespace qubic {

// Throws InputError naming the file and line.
Settings load_settings(const Path& file);

// A folder of configs, which users name without their path.
struct ShippedConfigs {
  Path folder;

  std::optional<Path> find(const std::string& name) const;

  // A file by its path, else a shipped config by its name. Throws InputError if it is neither, and
  // then says `of_a_directory` if it is one.
  Path resolve(const std::string& path_or_name, std::string_view of_a_directory) const;
};

}  // namespace qubic
