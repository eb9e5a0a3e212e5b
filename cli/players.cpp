#include "cli/players.h"

#include <cstdlib>

#include "play/levels/levels.h"
#include "support/core/error.h"

namespace qubic {

std::string opponents_spec(const Arguments& arguments, const AgentRegistry& agents,
                           const Rules& rules) {
  const std::string level =
      arguments.text(kLevelFlag.name).value_or(std::string(default_level(rules)));
  return with_origin("--level", [&] { return spec_for_level(level, agents, rules); });
}

std::string user_name() {
  const char* const user = std::getenv("USER");
  return user != nullptr && *user != '\0' ? user : "player";
}

}  // namespace qubic
