#include <unistd.h>

#include <cstdlib>

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "cli/program.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

void print_overview(std::FILE* stream) {
  fmt::print(stream, "Usage: qubic COMMAND [options]\n\n");
  for (const Command& command : all_commands())
    fmt::print(stream, "  {:<13}{}\n", command.name, command.summary);
  fmt::print(stream, "\n'qubic COMMAND --help' lists a command's options.\n");
}

// Training is a program of its own, so that no other command waits for LibTorch to load.
[[noreturn]] void become_trainer(std::vector<std::string> words) {
  // These libraries read their settings as they load. The learner has one thread.
  for (const char* name : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
    setenv(name, "1", 1);
  std::string program = program_directory() / "qubic-train";
  std::vector<char*> argv{program.data()};
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execv(program.c_str(), argv.data());
  throw Failure("{}: cannot run: {}", program, system_error_text());
}

ExitStatus dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_overview(stderr);
    return ExitStatus::kBadInput;
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_overview(stdout);
    return ExitStatus::kDone;
  }
  if (words[0] == "--version") {
    print_version();
    return ExitStatus::kDone;
  }
  const std::vector<Command> commands = all_commands();
  std::vector<std::string> names;
  names.reserve(commands.size());
  for (const Command& command : commands) names.emplace_back(command.name);
  const Command& command = commands[parse_choice("command", words[0], names)];
  const std::vector<std::string> rest(words.begin() + 1, words.end());
  if (command.run == nullptr) become_trainer(rest);
  return run_command(command, rest);
}

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  return qubic::run_program([&] { return qubic::dispatch({argv + 1, argv + argc}); });
}
