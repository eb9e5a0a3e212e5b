#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "support/core/stopwatch.h"

namespace qubic {

// How far one stage of the work has come.
struct Progress {
  std::string_view stage;
  std::string_view unit;
  std::int64_t done = 0;
  std::int64_t total = 0;        // 0 if the end is not known.
  std::int64_t done_before = 0;  // By an earlier run, and so not in `seconds`.
  double seconds = 0;
  bool ended = false;
  std::optional<double> most_seconds;  // When the stage will end at the latest.
  std::string_view detail;             // How it is going, in a few words.
  bool takes_its_time = false;         // It is paced to end at `most_seconds`, and no sooner.
};

// Unwinds work that was told to stop.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// A caller's one line to long work: it says when to stop, and takes progress and notes. The default
// never stops and hears nothing. Copies are cheap, and share their callbacks.
//
// A search that is told to stop returns the best that it has. Work whose result must be whole calls
// `throw_if_stopped` before it uses such an answer.
class Monitor {
 public:
  // Any may be empty. All are called from every thread of the work.
  struct Callbacks {
    std::function<bool()> should_stop;  // Asked very often. Once true, it must stay so.
    std::function<void(const Progress&)> on_progress;
    std::function<void(std::string_view sentence)> on_note;
  };

  Monitor() = default;
  explicit Monitor(Callbacks callbacks)
      : callbacks_(std::make_shared<const Callbacks>(std::move(callbacks))) {}

  bool should_stop() const {
    return callbacks_ && callbacks_->should_stop && callbacks_->should_stop();
  }
  void throw_if_stopped() const {
    if (should_stop()) throw Stopped();
  }

  void report(const Progress& progress) const;
  void note(std::string_view sentence) const;

  // A monitor for part of the work, which has one more reason to stop.
  Monitor also_stopping_when(std::function<bool()> condition) const;
  Monitor also_stopping_after(std::optional<double> seconds) const;

 private:
  std::shared_ptr<const Callbacks> callbacks_;
};

// Runs work that has a time limit of its own, and says whether it finished. A stop that `outer`
// asked for is passed on.
template <typename Work>
bool finishes_in_time(const Monitor& outer, Work work) {
  try {
    work();
    return true;
  } catch (const Stopped&) {
    outer.throw_if_stopped();
    return false;
  }
}

// Counts one stage's work for a monitor, from any threads.
class ProgressMeter {
 public:
  ProgressMeter(Monitor monitor, std::string stage, std::string unit, std::int64_t total = 0,
                std::int64_t done_before = 0, std::optional<double> most_seconds = std::nullopt);
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ~ProgressMeter() { report(done_, true); }

  void advance(std::int64_t steps = 1, std::string_view detail = {}) {
    report(done_ += steps, false, detail);
  }

  // These are for moments at which no other thread advances it.
  void set_total(std::int64_t total) { total_ = total; }
  void set_detail(std::string detail) { detail_ = std::move(detail); }
  void expect_end_in(double seconds);

 private:
  void report(std::int64_t done, bool ended, std::string_view detail = {}) const;

  Monitor monitor_;
  std::string stage_;
  std::string unit_;
  std::int64_t total_;
  std::int64_t done_before_;
  std::optional<double> most_seconds_;
  bool takes_its_time_ = false;
  std::string detail_;
  std::atomic<std::int64_t> done_;
  Stopwatch watch_;
};

}  // namespace qubic
