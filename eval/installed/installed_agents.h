#pragma once

#include <optional>

#include "eval/agents/built_in_agents.h"
#include "eval/outside_engines/protocol_log.h"
#include "support/system/files.h"

namespace qubic {

ModelSource model_files(const Path& shipped_models);

// The built-in kinds, books, and outside engines, whose lines go to any `log`.
AgentRegistry installed_agents(const Path& shipped_models,
                               const std::shared_ptr<ProtocolLog>& log = nullptr);

// Whether the spec names an outside engine.
bool starts_a_program(std::string_view spec);

// The game of the first model file that the specs name without `transfer`. Throws InputError.
std::optional<Rules> game_of_models(const std::vector<std::string>& specs);

}  // namespace qubic
