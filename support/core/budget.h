#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>

#include "support/core/bytes.h"
#include "support/core/deadline.h"

namespace qubic {

// How much work a search may do. It ends at whichever limit comes first.
struct Budget {
  static constexpr std::int64_t kUnlimited = std::numeric_limits<std::int64_t>::max();

  std::int64_t nodes = kUnlimited;
  std::optional<double> seconds;
  Monitor monitor;
  std::size_t bytes = kSearchBytes;  // For its tables.

  bool spent(std::int64_t nodes_used, const Stopwatch& watch) const {
    return nodes_used >= nodes || monitor.should_stop() || (seconds && watch.seconds() >= *seconds);
  }

  // For this share of the time, from the watch's start.
  Deadline deadline(const Stopwatch& watch = {}, double share = 1) const {
    return {seconds ? std::optional(share * *seconds) : std::nullopt, monitor, watch};
  }

  // What is left of this budget, but at most `most_nodes`.
  Budget part(std::int64_t most_nodes, std::int64_t nodes_used, const Stopwatch& watch) const {
    return {std::min(most_nodes, nodes - nodes_used),
            seconds ? std::optional(*seconds - watch.seconds()) : std::nullopt, monitor, bytes};
  }
};

}  // namespace qubic
