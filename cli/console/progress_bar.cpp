#include "cli/console/progress_bar.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "support/core/text.h"

namespace qubic {
namespace {

constexpr double kSecondsBetweenBars = 0.2;
constexpr double kSecondsBetweenLines = 10;
constexpr std::int64_t kBarWidth = 20;

std::size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::string label, std::string unit, std::int64_t total, std::int64_t done)
    : label_(std::move(label)),
      unit_(std::move(unit)),
      total_(total),
      done_at_start_(done),
      done_(done),
      on_terminal_(isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase_bar(); }

void Progress::advance(std::int64_t steps) {
  const std::scoped_lock lock(mutex_);
  done_ += steps;
  const double now = watch_.seconds();
  if (now - last_shown_ >= (on_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines)) show(now);
}

void Progress::note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase_bar();
  fmt::print(stderr, "{}\n", line);
}

void Progress::show(double now) {
  last_shown_ = now;
  const double rate = static_cast<double>(done_ - done_at_start_) / now;
  std::string line = label_ + ": ";
  if (on_terminal_ && total_ > 0) {
    const std::string filled(std::min(kBarWidth, kBarWidth * done_ / total_), '#');
    line += fmt::format("[{:-<{}}] ", filled, kBarWidth);
  }
  line += with_commas(done_);
  if (total_ > 0) line += "/" + with_commas(total_);
  line += fmt::format(" {}, {:.{}f}/s", unit_, rate, rate < 10 ? 1 : 0);
  if (total_ > 0 && rate > 0) {
    line += fmt::format(", {} left", format_duration(static_cast<double>(total_ - done_) / rate));
  }
  if (on_terminal_) {
    fmt::print(stderr, "\r{}\x1b[K", line.substr(0, terminal_columns() - 1));
    bar_visible_ = true;
  } else {
    fmt::print(stderr, "{}\n", line);
  }
}

void Progress::erase_bar() {
  if (std::exchange(bar_visible_, false)) std::fputs("\r\x1b[K", stderr);
}

std::string format_duration(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::max(seconds, 0.0));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace qubic
