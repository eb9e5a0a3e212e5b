#include "support/formats/settings_file.h"

#include "support/core/bytes.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {

Settings load_settings(const Path& file) {
  return {read_text_file(file, kMegabyte), file.string()};
}

std::optional<Path> ShippedConfigs::find(const std::string& name) const {
  for (const Path& file : files_in(folder, ".toml")) {
    if (file.stem() == name || file.filename() == name) return file;
  }
  return std::nullopt;
}

Path ShippedConfigs::resolve(const std::string& path_or_name,
                             std::string_view of_a_directory) const {
  Path path = path_or_name;
  std::error_code error;
  const bool is_directory = std::filesystem::is_directory(path, error);
  if (!is_directory && (std::filesystem::exists(path, error) || path.has_parent_path()))
    return path;
  if (const std::optional<Path> shipped = find(path_or_name)) return *shipped;
  if (is_directory) throw InputError("{} is a directory, {}", path_or_name, of_a_directory);
  std::vector<std::string> names;
  for (const Path& file : files_in(folder, ".toml")) names.push_back(file.stem());
  throw InputError("there is no such file; {}",
                   unknown_name("shipped config", path_or_name, names));
}

}  // namespace qubic
