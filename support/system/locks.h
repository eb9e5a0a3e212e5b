#pragma once

#include <cstdint>
#include <string_view>

#include "support/core/monitor.h"
#include "support/system/files.h"

namespace qubic {

// Exclusive use of a directory among processes and threads, until destruction or death. Throws
// InputError if another has it.
class DirectoryLock {
 public:
  enum class WhenHeld : std::uint8_t { kRefuse, kWait };

  explicit DirectoryLock(const Path& directory, WhenHeld when_held = WhenHeld::kRefuse);

  // Some file systems have no locks, as Lustre by default. The work then goes on without one, and
  // the monitor is told.
  void warn_if_unguarded(const Monitor& monitor) const;

  static bool is_held(const Path& directory);

  // Throws InputError unless the directory is absent or holds nothing but a lock and drafts.
  // `expected` is what the user may have thought that it held.
  static void require_unused(const Path& directory, std::string_view expected);

 private:
  Path directory_;
  Descriptor file_;
  bool guards_;
};

// The same for one file that a job keeps saving. Each save is a new file, so the lock is on a
// hidden one beside it.
class FileLock {
 public:
  FileLock(const Path& file, const Monitor& monitor);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  Path path_;
  Descriptor file_;
};

}  // namespace qubic
