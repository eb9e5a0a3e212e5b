#include "train/report/event_log.h"

#include <ctime>

#include "support/formats/tensorboard.h"
#include "train/report/readings.h"

namespace qubic {

EventLog::EventLog(Path file, const std::vector<MetricsRow>& rows)
    : path_(std::move(file)),
      file_(path_, std::ios::binary),
      wall_time_(static_cast<double>(std::time(nullptr)) - MetricsTotals::of(rows).seconds) {
  write(tensorboard_start());
  for (const MetricsRow& row : rows) append(row);
}

void EventLog::append(const MetricsRow& row) {
  const double started = std::exchange(wall_time_, wall_time_ + row.seconds);
  std::string events;
  for (const Reading& reading : readings_of(row)) {
    events += tensorboard_scalar(reading.title(), static_cast<float>(reading.value),
                                 reading.iteration, reading.iteration == 0 ? started : wall_time_);
  }
  write(events);
}

void EventLog::write(const std::string& bytes) {
  if (!(file_ << bytes << std::flush))
    throw Failure("{}: cannot write: {}", path_.string(), system_error_text());
}

}  // namespace qubic
