#include "support/core/monitor.h"

#include <algorithm>
#include <utility>

namespace qubic {

void Monitor::report(const Progress& progress) const {
  if (callbacks_ && callbacks_->on_progress) callbacks_->on_progress(progress);
}

void Monitor::note(std::string_view sentence) const {
  if (callbacks_ && callbacks_->on_note) callbacks_->on_note(sentence);
}

Monitor Monitor::also_stopping_when(std::function<bool()> condition) const {
  Callbacks callbacks = callbacks_ ? *callbacks_ : Callbacks();
  callbacks.should_stop = [outer = *this, condition = std::move(condition)] {
    return outer.should_stop() || condition();
  };
  return Monitor(std::move(callbacks));
}

Monitor Monitor::also_stopping_after(std::optional<double> seconds) const {
  if (!seconds) return *this;
  return also_stopping_when([watch = Stopwatch(), seconds] { return watch.seconds() >= *seconds; });
}

ProgressMeter::ProgressMeter(Monitor monitor, std::string stage, std::string unit,
                             std::int64_t total, std::int64_t done_before,
                             std::optional<double> most_seconds)
    : monitor_(std::move(monitor)),
      stage_(std::move(stage)),
      unit_(std::move(unit)),
      total_(total),
      done_before_(done_before),
      most_seconds_(most_seconds),
      done_(done_before) {}

void ProgressMeter::expect_end_in(double seconds) {
  const double end = watch_.seconds() + seconds;
  most_seconds_ = std::min(end, most_seconds_.value_or(end));
  takes_its_time_ = true;
}

void ProgressMeter::report(std::int64_t done, bool ended, std::string_view detail) const {
  monitor_.report({stage_, unit_, done, total_, done_before_, watch_.seconds(), ended,
                   most_seconds_, detail.empty() ? detail_ : detail, takes_its_time_});
}

}  // namespace qubic
