#include "tests/helpers/files.h"

#include <cstdlib>
#include <fstream>

#include "support/core/error.h"

namespace qubic::test {

Scratch::Scratch() {
  std::string name = std::filesystem::temp_directory_path() / "qubic-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Failure("{}: {}", name, system_error_text());
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view content) const {
  make_directory((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

std::string Scratch::write_program(std::string_view name, std::string_view content) const {
  std::string file = write(name, content);
  std::filesystem::permissions(file, std::filesystem::perms::owner_all);
  return file;
}

}  // namespace qubic::test
