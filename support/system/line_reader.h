#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "support/core/monitor.h"

namespace qubic {

// Lines from a pipe or a terminal, in bounded memory and, if asked, bounded time.
class LineReader {
 public:
  enum class Status : std::uint8_t { kLine, kTooLong, kEnd, kTimeout };

  struct Result {
    Status status;
    std::string line;
  };

  // A line ends at LF, CR LF or a lone CR.
  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  // A line over kLongestLine bytes is reported once and skipped. Throws Stopped.
  Result read(const Monitor& monitor, std::optional<double> timeout_seconds = std::nullopt);

 private:
  std::optional<Result> take_buffered_line();

  int descriptor_;
  std::string buffer_;
  bool skipping_ = false;
  bool ended_ = false;
  bool after_carriage_return_ = false;
};

}  // namespace qubic
