#pragma once

#include <mutex>
#include <string_view>

#include "support/core/monitor.h"
#include "support/core/stopwatch.h"

namespace qubic {

// Progress on stderr: a bar with rate and time left on a terminal, else a plain line now and then.
// Quick work shows nothing. Safe to use from several threads.
class ProgressBar {
 public:
  ProgressBar();

  void show(const Progress& progress);

  // Prints a line that stays, above the bar.
  void note(std::string_view line);

 private:
  void erase();

  bool on_terminal_;
  std::mutex mutex_;
  bool visible_ = false;
  Stopwatch since_shown_;
};

}  // namespace qubic
