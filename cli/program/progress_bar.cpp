#include "cli/program/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <utility>

#include "support/core/text.h"
#include "support/present/progress_text.h"
#include "support/system/terminal.h"

namespace qubic {
namespace {

constexpr double kSecondsBetweenBars = 0.2;
constexpr double kSecondsBetweenLines = 10;

}  // namespace

ProgressBar::ProgressBar() : on_terminal_(takes_escape_codes(STDERR_FILENO)) {}

void ProgressBar::show(const Progress& progress) {
  const std::scoped_lock lock(mutex_);
  if (progress.ended) return erase();
  const double pause = on_terminal_ ? kSecondsBetweenBars : kSecondsBetweenLines;
  if (std::min(progress.seconds, since_shown_.seconds()) < pause) return;
  since_shown_ = {};
  const std::string line = describe(progress, on_terminal_);
  if (!on_terminal_) return fmt::print(stderr, "{}\n", line);
  fmt::print(stderr, "\r{}\x1b[K", line.substr(0, terminal_columns(STDERR_FILENO) - 1));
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
