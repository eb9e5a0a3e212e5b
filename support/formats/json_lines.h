#pragma once

#include <cstdint>
#include <functional>

#include "support/documents/json.h"
#include "support/system/files.h"

// Files of one JSON object a line, which only grow.

namespace qubic {

// Visits each object, in bounded memory, until `visit` returns false. Returns the bytes that those
// accepted take. A last line that is not whole is a write that was cut short, and is left out.
// Throws InputError naming the line.
std::uintmax_t read_json_lines(const Path& path, const std::function<bool(const Json&)>& visit);

// Everything throws Failure if the file cannot be written.
class JsonLinesWriter {
 public:
  // Keeps the file's first `kept_bytes`.
  JsonLinesWriter(Path path, std::uintmax_t kept_bytes);

  void append(const Json& object) const;

  // Makes what was appended survive a power cut.
  void sync() const;

 private:
  void check(bool written) const;

  Path path_;
  Descriptor file_;
};

}  // namespace qubic
