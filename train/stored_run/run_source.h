#pragma once

#include "engine/rules/rules.h"
#include "support/documents/settings.h"
#include "support/formats/settings_file.h"

namespace qubic {

// What someone means by the name that they ask to train. Everything throws InputError.
struct RunSource {
  std::optional<Path> config;
  Path directory;                   // Unless they name another.
  std::optional<std::string> game;  // In place of a config.

  // A run's directory and its config.toml both mean that run. Any other config has its run in
  // runs/, and so has a game such as "grid:5x5".
  static RunSource named(const std::string& name, const ShippedConfigs& shipped);

  // The game's shipped config, or else the defaults.
  static RunSource for_game(const Rules& rules, const ShippedConfigs& shipped);

  // A game's shipped config is tuned for the line network and a long run. Where this is one, only
  // its game is kept.
  void leave_config_of_game(const ShippedConfigs& shipped);

  // The usual directory for a network of this name, so that several networks have one each.
  Path directory_for(std::string network) const;

  Settings settings() const;
};

}  // namespace qubic
