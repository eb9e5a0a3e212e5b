#pragma once

#include <optional>
#include <string>

#include "eval/agents/registry.h"

// An agent as an engine on this process's standard input and output. Both return when the manager
// has had enough, and throw InputError or Stopped. Without a spec, `model` plays.

namespace qubic {

void serve_ugi(const AgentRegistry& agents, const Rules& rules,
               const std::optional<std::string>& spec, std::uint64_t seed, const Monitor& monitor);

void serve_gomocup(const AgentRegistry& agents, const std::optional<std::string>& spec,
                   std::uint64_t seed, const Monitor& monitor);

}  // namespace qubic
