#include "cli/installation.h"

#include <cstdlib>
#include <vector>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

Path program_directory() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

Path shipped_directory(std::string_view name) {
  return std::filesystem::weakly_canonical(program_directory() / "../share/qubic" / name);
}

Path find_config(const std::string& path_or_name, std::string_view subfolder) {
  Path path = path_or_name;
  std::error_code error;
  const bool is_file =
      std::filesystem::exists(path, error) && !std::filesystem::is_directory(path, error);
  if (is_file || path.has_parent_path()) return path;

  std::vector<std::string> names;
  for (const Path& file : files_in(shipped_directory("configs") / subfolder, ".toml")) {
    if (file.stem() == path || file.filename() == path) return file;
    names.push_back(file.stem().string());
  }
  throw InputError("no such file, and {}", unknown_name("shipped config", path_or_name, names));
}

std::string launcher() {
  const char* const script = std::getenv("QUBIC_LAUNCHER");
  return script != nullptr ? shell_word(script) : "qubic";
}

Path user_data_directory() {
  const char* const data = std::getenv("XDG_DATA_HOME");
  if (data != nullptr && Path(data).is_absolute()) return Path(data) / "qubic";
  const char* const home = std::getenv("HOME");
  if (home == nullptr) throw InputError("neither XDG_DATA_HOME nor HOME is set");
  return Path(home) / ".local/share/qubic";
}

}  // namespace qubic
