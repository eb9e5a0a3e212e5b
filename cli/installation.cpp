#include "cli/installation.h"

#include <cstdlib>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

Path program_directory() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

Path shipped_directory(std::string_view name) {
  return std::filesystem::weakly_canonical(program_directory() / "../share/qubic" / name);
}

std::string empty_web_page() {
  const Path file = shipped_directory("web") / "page.html";
  if (!std::filesystem::exists(file)) {
    throw Failure(
        "this qubic was built without the web page, which needs Emscripten from conda-forge. "
        "Put micromamba, mamba or conda on PATH, and run scripts/qubic web or scripts/install in a "
        "checkout");
  }
  return read_file(file, 64 * kMegabyte);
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
