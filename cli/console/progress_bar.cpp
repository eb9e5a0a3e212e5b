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

std::string describe(const Progress& progress, bool with_bar) {
  const auto& [stage, unit, done, total, done_before, seconds, ended] = progress;
  const double rate = static_cast<double>(done - done_before) / seconds;
  std::string line = fmt::format("{}: ", stage);
  if (with_bar && total > 0) {
    const std::string filled(std::min(kBarWidth, kBarWidth * done / total), '#');
    line += fmt::format("[{:-<{}}] ", filled, kBarWidth);
  }
  line += with_commas(done);
  if (total > 0) line += "/" + with_commas(total);
  line += fmt::format(" {}, {:.{}f}/s", unit, rate, rate < 10 ? 1 : 0);
  if (total > 0 && rate > 0)
    line += fmt::format(", {} left", format_duration(static_cast<double>(total - done) / rate));
  return line;
}

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (progress.ended) return erase();
  const double pause = on_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines;
  if (std::min(progress.seconds, since_shown_.seconds()) < pause) return;
  since_shown_ = {};
  const std::string line = describe(progress, on_terminal_);
  if (!on_terminal_) return fmt::print(stderr, "{}\n", line);
  fmt::print(stderr, "\r{}\x1b[K", line.substr(0, terminal_columns() - 1));
  visible_ = true;
}

void ProgressBar::note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  erase();
  fmt::print(stderr, "{}\n", printable(line));
}

void ProgressBar::erase() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace qubic
