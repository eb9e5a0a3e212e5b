#pragma once

#include <optional>

#include "support/core/monitor.h"
#include "support/core/stopwatch.h"

namespace qubic {

// When work must end, however much of it is left. The default never comes.
struct Deadline {
  std::optional<double> seconds;
  Monitor monitor;
  Stopwatch watch;

  bool has_passed() const {
    return monitor.should_stop() || (seconds && watch.seconds() >= *seconds);
  }
};

}  // namespace qubic
