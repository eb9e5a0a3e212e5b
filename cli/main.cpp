#include <filesystem>

#include "cli/program/processor_check.h"
#include "cli/program/program.h"

int main(int argc, char** argv) {
  std::vector<std::string> words(argv + 1, argv + argc);
  // Gomocup's managers know an engine by this prefix, and give it no arguments.
  if (std::filesystem::path(argv[0]).filename().string().starts_with("pbrain-"))
    words.insert(words.begin(), "gomocup");
  return qubic::run_program(words);
}
