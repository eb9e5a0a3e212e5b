#include "support/system/files.h"

#include <fcntl.h>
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

Path real_path(const Path& path) {
  std::error_code unreachable;
  const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), unreachable);
  return unreachable ? std::filesystem::absolute(path) : real;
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

}  // namespace qubic
