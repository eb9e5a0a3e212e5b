#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "support/core/bytes.h"
#include "support/core/monitor.h"

namespace qubic {

using Path = std::filesystem::path;

// An open file descriptor, closed on destruction.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }

  // False on an error, which errno then names.
  bool write_all(std::string_view bytes) const;

 private:
  int number_;
};

// What errno says.
std::string system_error_text();

// Throws InputError if the file cannot be read or is longer than `max_bytes`.
std::string read_file(const Path& path, std::size_t max_bytes);

// Changes with the file's content. Throws InputError if it cannot be read.
std::uint32_t checksum_of_file(const Path& path);

// Replaces the file in one step: readers and crashes see the old content or the new, whole.
void publish_file(const Path& path, std::string_view content);

// Deletes what a killed publish_file left in the directory. The caller must own the directory.
void remove_unpublished_files(const Path& directory);

// Expands a leading "~/", for paths that no shell has seen.
Path expand_home(const std::string& path);

// A directory's files with this extension, sorted. None if it cannot be read.
std::vector<Path> files_in(const Path& directory, std::string_view extension);

// The last part of a directory's path, however it is written.
std::string directory_name(const Path& directory);

// Throws InputError unless there is a directory for the file to go in.
void require_parent_directory(const Path& file);

// Creates the directory and its parents. Throws InputError if it cannot.
void make_directory(const Path& path);

// Exclusive use of a directory among processes, until destruction or death.
class DirectoryLock {
 public:
  enum class WhenHeld : std::uint8_t { kRefuse, kWait };

  explicit DirectoryLock(const Path& directory, WhenHeld when_held = WhenHeld::kRefuse);

  // Some file systems have no locks, as Lustre by default. The work then goes on without one, and
  // the monitor is told.
  void warn_if_unguarded(const Monitor& monitor) const;

  static bool is_held(const Path& directory);

  // Throws InputError unless the directory is absent or holds nothing but a lock and unpublished
  // files. `expected` is what the user may have thought that it held.
  static void require_unused(const Path& directory, std::string_view expected);

 private:
  Path directory_;
  Descriptor file_;
  bool guards_ = true;
};

}  // namespace qubic
