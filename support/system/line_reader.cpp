#include "support/system/line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <utility>

#include "support/core/stopwatch.h"
#include "support/core/text.h"

namespace qubic {

std::optional<LineReader::Result> LineReader::take_buffered_line() {
  while (!buffer_.empty()) {
    if (std::exchange(after_carriage_return_, false) && buffer_[0] == '\n') {
      buffer_.erase(0, 1);
      continue;
    }
    const std::size_t end = std::min(buffer_.find_first_of("\r\n"), buffer_.size());
    const bool complete = end < buffer_.size() || ended_;
    const bool too_long = end > kLongestLine;
    if (!complete && !too_long) break;

    const std::string_view line = std::string_view(buffer_).substr(0, end);
    Result result =
        too_long ? Result{Status::kTooLong, {}} : Result{Status::kLine, std::string(trim(line))};
    after_carriage_return_ = end < buffer_.size() && buffer_[end] == '\r';
    buffer_.erase(0, end + 1);
    if (!std::exchange(skipping_, !complete)) return result;
  }
  return std::nullopt;
}

LineReader::Result LineReader::read(const Monitor& monitor, std::optional<double> timeout_seconds) {
  // Nothing wakes us when the monitor changes its mind, so ask it now and then.
  constexpr double kLongestWait = 0.1;
  const Stopwatch watch;
  bool is_last_look = false;  // What came while we were not running is still in time.
  while (true) {
    monitor.throw_if_stopped();
    if (std::optional<Result> result = take_buffered_line()) return *std::move(result);
    if (ended_) return {Status::kEnd, {}};
    const double left = timeout_seconds ? *timeout_seconds - watch.seconds() : kLongestWait;
    if (std::exchange(is_last_look, left <= 0)) return {Status::kTimeout, {}};

    pollfd input{.fd = descriptor_, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, static_cast<int>(std::ceil(1000 * std::clamp(left, 0.0, kLongestWait)))) <=
        0)
      continue;
    std::array<char, 4096> block{};
    const ssize_t count = ::read(descriptor_, block.data(), block.size());
    if (count > 0) buffer_.append(block.data(), count);
    ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  }
}

}  // namespace qubic
