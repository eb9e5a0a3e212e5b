#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "support/core/stopwatch.h"

namespace qubic {

// Progress on stderr: a bar with rate and time left on a terminal, else a plain line now and then.
// Quick work shows nothing. Safe to use from several threads.
class Progress {
 public:
  // A `total` of 0 means that the end is not known. `done` is work finished in an earlier run.
  Progress(std::string label, std::string unit, std::int64_t total, std::int64_t done = 0);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void advance(std::int64_t steps = 1);

  // Prints a line that stays, above the bar.
  void note(std::string_view line);

 private:
  void show(double now);
  void erase_bar();

  std::mutex mutex_;
  std::string label_;
  std::string unit_;
  std::int64_t total_;
  std::int64_t done_at_start_;
  std::int64_t done_;
  bool on_terminal_;
  bool bar_visible_ = false;
  Stopwatch watch_;
  double last_shown_ = 0;
};

// 75 as "1:15", 3675 as "1:01:15".
std::string format_duration(double seconds);

}  // namespace qubic
