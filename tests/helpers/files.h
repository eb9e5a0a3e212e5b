#pragma once

#include <string>
#include <string_view>

#include "support/system/files.h"
#include "support/system/output.h"

namespace qubic::test {

// A new empty directory, removed with all that it holds on destruction.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::string operator/(std::string_view name) const { return path_ / name; }
  const Path& path() const { return path_; }

  // Both make any folders, and return the new file's path.
  std::string write(std::string_view name, std::string_view content) const;
  std::string write_program(std::string_view name, std::string_view content) const;

 private:
  Path path_;
};

inline Path source_file(std::string_view name) { return Path(QUBIC_SOURCE_DIR) / name; }
inline void overwrite(const Path& path, std::string_view content) {
  publish_file(path, kStateOfAJob, content);
}

inline std::string contents(const Path& path) { return read_file(path, 1024 * kMegabyte); }

}  // namespace qubic::test
