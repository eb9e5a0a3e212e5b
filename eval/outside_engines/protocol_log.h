#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include "support/system/files.h"

namespace qubic {

// A file that takes every line to and from outside engines, from any threads.
class ProtocolLog {
 public:
  enum class Direction : char { kToEngine = '>', kFromEngine = '<', kStderr = '!' };

  // Adds to what the file holds. Throws InputError if it cannot be opened, or is of another kind.
  explicit ProtocolLog(const Path& path);

  // A name for one more process of this engine.
  std::string label_for(std::string_view engine);

  void write(std::string_view label, Direction direction, std::string_view line);

  // Throws Failure if a line could not be written. The games go on without it.
  void require_whole() const;

 private:
  Path path_;
  Descriptor file_;
  std::atomic<int> error_ = 0;
  Stopwatch watch_;
  std::atomic<int> processes_ = 0;
};

}  // namespace qubic
