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

// Expands a leading "~/", for paths that no shell has seen.
Path expand_home(const std::string& path);

// A directory's files with this extension, sorted. None if it cannot be read.
std::vector<Path> files_in(const Path& directory, std::string_view extension);

// The last part of a directory's path, however it is written.
std::string directory_name(const Path& directory);

// The absolute path with its links followed. The file need not exist.
Path real_path(const Path& path);

// Throws InputError unless there is a directory for the file to go in.
void require_parent_directory(const Path& file);

// Creates the directory and its parents. Throws InputError if it cannot.
void make_directory(const Path& path);

}  // namespace qubic
