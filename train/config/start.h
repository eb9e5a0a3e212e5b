#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "mcts/network/model.h"
#include "support/documents/settings.h"
#include "support/system/files.h"

// The key `start_from`: the model whose weights a run begins with.

namespace qubic {

inline constexpr std::string_view kGeneralStart = "general";

struct StartSources {
  Path shipped_models;
  std::optional<NetworkShape> begun_with;  // Of a run that has begun, and so needs no model.
};

bool starts_from_general(const Settings& settings);

// Loads the model, if one is named and needed, and puts its shape into the settings. A model that
// is named on the command line overrules the config's shape. Throws InputError.
std::shared_ptr<const Model> take_start(Settings& settings, const Rules& rules,
                                        const StartSources& sources);

// For a game that has no config: starts it from the general model, unless the settings choose a
// start or a network, or the board is learned as soon from nothing. `seconds` is the time that a
// new run is sized for, or 0.
void start_warm_if_it_helps(Settings& settings, const Rules& rules, double seconds);

}  // namespace qubic
