#include "support/system/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <boost/crc.hpp>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

#include "support/core/error.h"

namespace qubic {
namespace {

constexpr std::string_view kUnpublishedExtension = ".unpublished";
constexpr std::string_view kLockName = ".lock";
constexpr mode_t kFileMode = 0666;

// Makes a rename survive a power cut. Some file systems cannot, and nothing more can be done.
void sync_directory_of(const Path& path) {
  const Path directory = path.has_parent_path() ? path.parent_path() : Path(".");
  const Descriptor handle(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (handle.is_open()) fsync(handle.number());
}

struct flock whole_file_lock() {
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_whence = SEEK_SET;
  return lock;
}

}  // namespace

Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

bool Descriptor::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(number_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

std::string system_error_text() { return std::generic_category().message(errno); }

std::string read_file(const Path& path, std::size_t max_bytes) {
  const auto unreadable = [&] {
    return InputError("{}: cannot read: {}", path.string(), system_error_text());
  };
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) throw unreadable();
  std::error_code not_regular;
  const std::uintmax_t size = std::filesystem::file_size(path, not_regular);
  bool too_long = !not_regular && size > max_bytes;

  std::string content;
  std::array<char, 1 << 16> block{};
  while (!too_long) {
    const ssize_t count = read(file.number(), block.data(), block.size());
    if (count < 0) throw unreadable();
    if (count == 0) return content;
    content.append(block.data(), count);
    too_long = content.size() > max_bytes;
  }
  throw InputError("{}: larger than the limit of {} MB", path.string(), max_bytes / kMegabyte);
}

std::uint32_t checksum_of_file(const Path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("{}: cannot read: {}", path.string(), system_error_text());
  boost::crc_32_type checksum;
  std::array<char, 1 << 16> block{};
  while (file.read(block.data(), block.size()).gcount() > 0)
    checksum.process_bytes(block.data(), file.gcount());
  return checksum.checksum();
}

void publish_file(const Path& path, std::string_view content) {
  const Path draft = path.parent_path() / fmt::format(".{}.{}{}", path.filename().string(),
                                                      getpid(), kUnpublishedExtension);
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, kFileMode));
  if (!file.is_open() || !file.write_all(content) || fsync(file.number()) != 0 ||
      rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = system_error_text();
    unlink(draft.c_str());
    throw Failure("{}: cannot write: {}", path.string(), cause);
  }
  sync_directory_of(path);
}

void remove_unpublished_files(const Path& directory) {
  for (const Path& file : files_in(directory, kUnpublishedExtension)) std::filesystem::remove(file);
}

std::vector<Path> files_in(const Path& directory, std::string_view extension) {
  std::vector<Path> files;
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator(directory, unreadable)) {
    if (entry.path().extension() == extension) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

Path expand_home(const std::string& path) {
  const char* const home = std::getenv("HOME");
  return path.starts_with("~/") && home != nullptr ? Path(home) / path.substr(2) : Path(path);
}

std::string directory_name(const Path& directory) {
  return (std::filesystem::absolute(directory) / "").lexically_normal().parent_path().filename();
}

void require_parent_directory(const Path& file) {
  std::error_code unreachable;
  if (!std::filesystem::is_directory(std::filesystem::absolute(file).parent_path(), unreachable)) {
    throw InputError("{}: no such directory", file.parent_path().string());
  }
}

void make_directory(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error)
    throw InputError("{}: cannot create the directory: {}", path.string(), error.message());
}

DirectoryLock::DirectoryLock(const Path& directory, WhenHeld when_held) : directory_(directory) {
  make_directory(directory);
  file_ =
      Descriptor(open((directory / kLockName).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, kFileMode));
  struct flock lock = whole_file_lock();
  const int command = when_held == WhenHeld::kWait ? F_OFD_SETLKW : F_OFD_SETLK;
  if (file_.is_open() && fcntl(file_.number(), command, &lock) == 0) return;
  guards_ = !file_.is_open() ||
            (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP && errno != EINVAL);
  if (!guards_) return;
  if (errno == EAGAIN) throw InputError("{} is in use by another process", directory.string());
  throw InputError("{}: cannot lock the directory: {}", directory.string(), system_error_text());
}

void DirectoryLock::warn_if_unguarded(const Monitor& monitor) const {
  if (guards_) return;
  monitor.note(fmt::format(
      "warning: {} is on a file system without locks, so nothing keeps a second process out of it",
      directory_.string()));
}

bool DirectoryLock::is_held(const Path& directory) {
  const Descriptor file(open((directory / kLockName).c_str(), O_RDONLY | O_CLOEXEC));
  struct flock lock = whole_file_lock();
  return file.is_open() && fcntl(file.number(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void DirectoryLock::require_unused(const Path& directory, std::string_view expected) {
  if (std::error_code unreachable; !std::filesystem::exists(directory, unreachable)) return;
  const auto is_ours = [](const auto& entry) {
    return entry.path().filename() == kLockName ||
           entry.path().extension() == kUnpublishedExtension;
  };
  const bool is_file = !std::filesystem::is_directory(directory);
  if (!is_file && std::ranges::all_of(std::filesystem::directory_iterator(directory), is_ours))
    return;
  throw InputError("{} is {}", directory.string(),
                   is_file ? "a file" : fmt::format("not empty and holds no {}", expected))
      .with_remedy("choose another directory with", "out");
}

}  // namespace qubic
