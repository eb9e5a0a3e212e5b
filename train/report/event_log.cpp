#include "train/report/event_log.h"

#include <fcntl.h>

#include <chrono>

#include "support/core/error.h"
#include "support/formats/tensorboard.h"
#include "support/system/output.h"
#include "train/report/readings.h"

namespace qubic {
namespace {

constexpr std::string_view kEventExtension = ".qubic";

Path event_file(const Path& directory, double time, int number) {
  return directory / fmt::format("events.out.tfevents.{:010}.{:06}{}",
                                 static_cast<std::int64_t>(time), number, kEventExtension);
}

double unix_time() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

EventLog::EventLog(Path directory, const std::vector<MetricsRow>& rows_so_far)
    : directory_(std::move(directory)) {
  // Earlier releases' file has no time in its name, and would be read after every new one.
  if (const Path timeless = directory_ / "events.out.tfevents.qubic";
      std::filesystem::exists(timeless))
    std::filesystem::rename(timeless, event_file(directory_, 0, 1));
  for (const Path& file : files_in(directory_, kEventExtension)) {
    const std::string events = read_file(file, 1024 * kMegabyte);
    last_logged_ = std::max(last_logged_, last_tensorboard_step(events));
    last_rated_ = std::max(last_rated_, last_tensorboard_step(events, reading_of({}).title()));
    ++files_;
  }
  double time = unix_time() - MetricsTotals::of(rows_so_far).seconds;
  for (const MetricsRow& row : rows_so_far) write(row, time += row.seconds);
}

void EventLog::append(const MetricsRow& row) { write(row, unix_time()); }

void EventLog::write(const MetricsRow& row, double end_time) {
  if (row.iteration <= last_logged_) return;
  const double start_time = end_time - row.seconds;
  std::string events;
  for (const Reading& reading : readings_of(row)) {
    events += tensorboard_scalar(reading.title(), static_cast<float>(reading.value),
                                 reading.iteration, reading.iteration == 0 ? start_time : end_time);
  }
  write(events, start_time);
}

void EventLog::append(const std::vector<RatedModel>& ratings) {
  if (ratings.size() == 1) return;  // The starting model's zero waits for a rating to compare with.
  for (const RatedModel& model : ratings) {
    if (model.iteration <= last_rated_) continue;
    last_rated_ = model.iteration;
    const Reading reading = reading_of(model);
    write(tensorboard_scalar(reading.title(), static_cast<float>(reading.value), model.iteration,
                             unix_time()),
          unix_time());
  }
}

void EventLog::write(const std::string& events, double start_time) {
  if (!file_.is_open()) {
    path_ = event_file(directory_, unix_time(), files_ + 1);
    publish_file(path_, kStateOfAJob, tensorboard_start(start_time));
    file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  }
  if (!file_.write_all(events))
    throw Failure("{}: cannot write: {}", path_.string(), system_error_text());
}

}  // namespace qubic
