#include "support/present/progress_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::int64_t kBarWidth = 10;  // The whole line of a training run fits in 80 columns.

// The first steps carry the cost of starting up, so a rate from a handful says little.
bool rate_has_settled(const Progress& progress) {
  const std::int64_t steps = progress.done - progress.done_before;
  const bool good_share = 20 * steps >= progress.total - progress.done_before;
  return steps > 0 &&
         ((good_share && progress.seconds >= 1) || (steps >= 20 && progress.seconds >= 10));
}

}  // namespace

std::string describe(const Progress& progress, bool with_bar) {
  const auto& [stage, unit, done, total, done_before, seconds, ended, most_seconds, detail,
               takes_its_time] = progress;
  const double rate = static_cast<double>(done - done_before) / seconds;
  std::string line = fmt::format("{}: ", stage);
  if (with_bar && total > 0) {
    const std::string filled(std::min(kBarWidth, kBarWidth * done / total), '#');
    line += fmt::format("[{:-<{}}] ", filled, kBarWidth);
  }
  line += with_commas(done);
  if (total > 0) line += "/" + with_commas(total);
  line += fmt::format(" {}, {:.{}f}/s", unit, rate, rate < 10 ? 1 : 0);
  if (!detail.empty()) line += fmt::format("; {}", detail);
  if (takes_its_time && most_seconds)
    return fmt::format("{}, {} left", line,
                       format_duration(std::max(0.0, *most_seconds - seconds)));
  if (total == 0 || !rate_has_settled(progress)) return line;
  const double left = static_cast<double>(total - done) / rate;
  return fmt::format(
      "{}, {} left", line,
      format_duration(most_seconds ? std::min(left, *most_seconds - seconds) : left));
}

}  // namespace qubic
