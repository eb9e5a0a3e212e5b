#include "cli/commands/commands.h"

namespace qubic {

Command train_command() {
  return {"train",
          "Train an agent by self-play, or resume a run",
          {"[CONFIG|RUN_DIRECTORY]", 0, 1},
          {{"out", "DIR", "the run's directory (default: runs/ and the config's or game's name)"},
           {"set", "KEY=VALUE", "override one config key; may be repeated", true},
           {"minutes", "M", "stop after this long; the same command goes on later"},
           kGameFlag,
           kSeedFlag,
           kThreadsFlag,
           kJsonFlag}};
}

}  // namespace qubic
