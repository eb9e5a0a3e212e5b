#pragma once

#include <optional>
#include <string_view>

#include "eval/agents/registry.h"
#include "support/system/files.h"

namespace qubic {

// The built-in kinds, with models from files, and outside engines.
AgentRegistry installed_agents(const Path& shipped_models);

// The game of the model file that a spec names, if it names one. Throws InputError.
std::optional<Rules> game_of_model(std::string_view spec);

}  // namespace qubic
