#include "support/system/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>
#include <random>

#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

constexpr std::string_view kDraftExtension = ".unpublished";

// Makes a rename survive a power cut. Some file systems cannot, and nothing more can be done.
void sync_directory(const Path& directory) {
  const Descriptor handle(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (handle.is_open()) fsync(handle.number());
}

bool is_recognised(const Path& file, const Purpose& purpose) {
  try {
    return purpose.recognises(file);
  } catch (const InputError&) {
    return false;
  }
}

bool copy_permissions(const Path& from, const Descriptor& to) {
  struct stat old{};
  return stat(from.c_str(), &old) != 0 || fchmod(to.number(), old.st_mode & ACCESSPERMS) == 0 ||
         errno == EPERM;  // As on a file system that has none.
}

}  // namespace

void require_replaceable(const Path& path, const Purpose& purpose) {
  using std::filesystem::perms;
  require_parent_directory(path);
  std::error_code absent;
  const std::filesystem::file_status status = std::filesystem::status(path, absent);
  if (!std::filesystem::exists(status)) return;
  const auto refuse = [&](std::string_view why) {
    throw InputError("{} {}, so it is left as it is. Move it away, or write elsewhere",
                     printable(path.string()), why);
  };
  if (!std::filesystem::is_regular_file(status)) refuse("is not an ordinary file");
  if (std::filesystem::file_size(path, absent) > 0 && !is_recognised(path, purpose))
    refuse(fmt::format("exists and is not {} that qubic wrote", purpose.what));
  if ((status.permissions() & perms::owner_write) == perms::none) refuse("is read-only");
}

void publish_file(const Path& path, const Purpose& purpose, std::string_view content) {
  require_replaceable(path, purpose);
  const Path target = real_path(path);
  std::random_device random;  // Threads, processes and machines may all share the directory.
  const Path draft =
      target.parent_path() / fmt::format(".{:08x}{:08x}{}", random(), random(), kDraftExtension);
  const Descriptor file(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE));
  if (!file.is_open() || !copy_permissions(target, file) || !file.write_all(content) ||
      fsync(file.number()) != 0 || rename(draft.c_str(), target.c_str()) != 0) {
    const std::string cause = system_error_text();
    if (file.is_open()) unlink(draft.c_str());
    throw Failure("{}: cannot write: {}", path.string(), cause);
  }
  sync_directory(target.parent_path());
}

std::string start_of_text(const Path& file) {
  constexpr std::streamsize kBytes = 8192;
  std::string bytes(kBytes, '\0');
  bytes.resize(std::ifstream(file, std::ios::binary).read(bytes.data(), kBytes).gcount());
  return plain_text(bytes, file.string());
}

bool is_draft(const Path& file) {
  return file.extension() == kDraftExtension && file.filename().string().starts_with('.');
}

void remove_drafts(const Path& directory) {
  for (const Path& file : files_in(directory, kDraftExtension)) {
    if (is_draft(file)) std::filesystem::remove(file);
  }
}

}  // namespace qubic
