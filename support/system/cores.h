#pragma once

#include <optional>

#include "support/system/files.h"

namespace qubic {

// The cores that this process may use, within its affinity mask and its container's or job's quota.
int available_cores();

// The tightest quota of this process's control groups and their parents, of version 1 or 2, rounded
// up to whole cores. `root` is where /proc and /sys are found.
std::optional<int> core_quota(const Path& root = "/");

}  // namespace qubic
