#include "support/system/locks.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "support/core/error.h"
#include "support/system/output.h"

namespace qubic {
namespace {

constexpr std::string_view kLockName = ".lock";

struct flock whole_file_lock() {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  return lock;
}

Descriptor open_for_locking(const Path& path) {
  return Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, DEFFILEMODE));
}

// False on a file system without locks.
bool take_lock(const Descriptor& file, int command, const Path& guarded) {
  struct flock lock = whole_file_lock();
  if (file.is_open() && fcntl(file.number(), command, &lock) == 0) return true;
  if (file.is_open() &&
      (errno == ENOSYS || errno == ENOLCK || errno == EOPNOTSUPP || errno == EINVAL))
    return false;
  if (errno == EAGAIN) throw InputError("{} is in use by another process", guarded.string());
  throw InputError("{}: cannot lock it: {}", guarded.string(), system_error_text());
}

void warn_of_no_locks(const Path& guarded, const Monitor& monitor) {
  monitor.note(fmt::format(
      "warning: {} is on a file system without locks, so nothing keeps a second process out of it",
      guarded.string()));
}

bool is_deleted(const Descriptor& file) {
  struct stat status{};
  return fstat(file.number(), &status) == 0 && status.st_nlink == 0;
}

}  // namespace

DirectoryLock::DirectoryLock(const Path& directory, WhenHeld when_held) : directory_(directory) {
  make_directory(directory);
  file_ = open_for_locking(directory / kLockName);
  guards_ = take_lock(file_, when_held == WhenHeld::kWait ? F_OFD_SETLKW : F_OFD_SETLK, directory);
}

void DirectoryLock::warn_if_unguarded(const Monitor& monitor) const {
  if (!guards_) warn_of_no_locks(directory_, monitor);
}

bool DirectoryLock::is_held(const Path& directory) {
  const Descriptor file(open((directory / kLockName).c_str(), O_RDONLY | O_CLOEXEC));
  struct flock lock = whole_file_lock();
  return file.is_open() && fcntl(file.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void DirectoryLock::require_unused(const Path& directory, std::string_view expected) {
  if (std::error_code unreachable; !std::filesystem::exists(directory, unreachable)) return;
  const auto is_ours = [](const auto& entry) {
    return entry.path().filename() == kLockName || is_draft(entry.path());
  };
  const bool is_file = !std::filesystem::is_directory(directory);
  if (!is_file && std::ranges::all_of(std::filesystem::directory_iterator(directory), is_ours))
    return;
  throw InputError("{} is {}", directory.string(),
                   is_file ? "a file" : fmt::format("not empty and holds no {}", expected))
      .with_remedy("choose another directory with", "out");
}

FileLock::FileLock(const Path& file, const Monitor& monitor) : path_(real_path(file)) {
  require_parent_directory(file);
  path_.replace_filename(fmt::format(".{}.qubic{}", path_.filename().string(), kLockName));
  // The last holder may have deleted the lock between our opening it and our taking it.
  while (!file_.is_open() || is_deleted(file_)) {
    file_ = open_for_locking(path_);
    if (!take_lock(file_, F_OFD_SETLK, file)) warn_of_no_locks(file, monitor);
  }
}

FileLock::~FileLock() { unlink(path_.c_str()); }

}  // namespace qubic
