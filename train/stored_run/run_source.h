#pragma once

#include "engine/rules/rules.h"
#include "support/documents/settings.h"
#include "support/formats/settings_file.h"

namespace qubic {

// What someone means by the name that they ask to train. Everything throws InputError.
struct RunSource {
  std::optional<Path> config;
  Path directory;  // Unless they name another.

  // A run's directory and its config.toml both mean that run. Any other config has its run in
  // runs/.
  static RunSource named(const std::string& name, const ShippedConfigs& shipped);

  // The game's shipped config, or else the defaults.
  static RunSource for_game(const Rules& rules, const ShippedConfigs& shipped);

  Settings settings() const { return config ? load_settings(*config) : Settings(); }
};

}  // namespace qubic
