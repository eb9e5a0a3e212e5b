#include "support/system/line_reader.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <utility>

#include "cli/signals.h"
#include "support/core/stopwatch.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {

std::optional<LineReader::Result> LineReader::take_buffered_line() {
  while (!buffer_.empty()) {
    const std::size_t end = std::min(buffer_.find('\n'), buffer_.size());
    const bool complete = end < buffer_.size() || ended_;
    const bool too_long = end > kLongestLine;
    if (!complete && !too_long) break;

    std::string_view line = std::string_view(buffer_).substr(0, end);
    if (line.starts_with("\xef\xbb\xbf")) line.remove_prefix(3);
    Result result =
        too_long ? Result{Status::kTooLong, {}} : Result{Status::kLine, std::string(trim(line))};
    buffer_.erase(0, end + 1);
    if (!std::exchange(skipping_, !complete)) return result;
  }
  return std::nullopt;
}

LineReader::Result LineReader::read(std::optional<double> timeout_seconds) {
  // A signal may land on another thread, so wake up now and then to look for it.
  constexpr double kLongestWait = 0.1;
  const Stopwatch watch;
  while (true) {
    throw_if_interrupted();
    if (std::optional<Result> result = take_buffered_line()) return *std::move(result);
    if (ended_) return {Status::kEnd, {}};
    const double left = timeout_seconds ? *timeout_seconds - watch.seconds() : kLongestWait;
    if (left <= 0) return {Status::kTimeout, {}};

    pollfd input{.fd = descriptor_, .events = POLLIN, .revents = 0};
    if (poll(&input, 1, static_cast<int>(std::ceil(1000 * std::min(left, kLongestWait)))) <= 0) {
      continue;
    }
    std::array<char, 4096> block{};
    const ssize_t count = ::read(descriptor_, block.data(), block.size());
    if (count > 0) buffer_.append(block.data(), count);
    ended_ = count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN);
  }
}

}  // namespace qubic
