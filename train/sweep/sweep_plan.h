#pragma once

#include <functional>
#include <string>
#include <vector>

#include "train/config/config.h"
#include "train/run/sizing.h"

namespace qubic {

// A config key, and the values to try.
struct Variation {
  std::string key;
  std::vector<std::string> values;

  // Reads "KEY=A,B". A comma within quotes or brackets is part of a value. Throws InputError.
  static Variation parse(std::string_view text);
};

// Every combination of the varied keys, over some seeds.
struct SweepPlan {
  static constexpr std::size_t kMostGroups = 64;
  static constexpr int kMostSeeds = 100;

  struct Group {
    std::vector<std::pair<std::string, std::string>> settings;  // With values in TOML.
    TrainingConfig config;                                      // With the first seed.
    std::optional<Sizing> sizing;  // If the runs are to take equal times.

    TrainingConfig config_for(int seed_index) const;

    // Within the sweep's directory.
    Path directory_for(int seed_index) const;
  };

  // Completes one combination's settings, and says how its runs are sized.
  using Preparation = std::function<std::optional<Sizing>(Settings&)>;

  std::vector<Group> groups;
  int seeds = 0;

  // Checks every combination. Where a config would give no curves, the plan has it measured more,
  // except in the keys that are `pinned` or varied. Throws InputError, naming a varied key by
  // `origin`.
  static SweepPlan of(const Settings& base, std::vector<std::string> pinned,
                      const std::vector<Variation>& variations, std::string_view origin, int seeds,
                      const AgentRegistry& agents, const Path& shipped_models = {},
                      const Preparation& prepare = {});
};

}  // namespace qubic
