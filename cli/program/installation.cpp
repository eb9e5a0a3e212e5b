#include "cli/program/installation.h"

#include <unistd.h>
#include <cstdlib>

#include "support/core/text.h"

namespace qubic {

Path program_directory() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }

Host installed_host() {
  Host host(program_directory() / "../share/qubic");
  if (const char* const script = std::getenv("QUBIC_LAUNCHER")) host.launcher = shell_word(script);
  return host;
}

void become_trainer(std::vector<std::string> words) {
  // These libraries read their settings as they load.
  for (const char* name : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
    setenv(name, "1", 1);
  // NVIDIA's containers turn TF32 on, over whatever the program asks for.
  unsetenv("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE");
  setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
  // In a checkout, a script stands in for it, which first installs and builds what is due.
  const char* const script = std::getenv("QUBIC_TRAINER_SCRIPT");
  std::string program = script != nullptr ? Path(script) : program_directory() / "qubic-train";
  std::vector<char*> argv{program.data()};
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execv(program.c_str(), argv.data());
  throw Failure(
      "this needs LibTorch or MPI, but {} cannot be run: {}. docs/setup.md says how to install it",
      program, system_error_text());
}

}  // namespace qubic
