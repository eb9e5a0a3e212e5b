#include <unistd.h>

#include <cstdlib>

#include "cli/commands/commands.h"
#include "cli/commands/train.h"
#include "cli/installation.h"
#include "cli/program.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "train/cluster/cluster.h"

namespace qubic {
namespace {

void print_overview(std::FILE* stream) {
  fmt::print(stream, "Usage: qubic COMMAND [options]\n\n");
  for (const Command& command : all_commands())
    fmt::print(stream, "  {:<13}{}\n", command.name, command.summary);
  fmt::print(stream, "\n'qubic COMMAND --help' lists a command's options.\n");
}

// LibTorch and MPI are in a program of their own, so that nothing else waits for them to load.
[[noreturn]] void become_trainer(std::vector<std::string> words) {
  // These libraries read their settings as they load.
  for (const char* name : {"OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"})
    setenv(name, "1", 1);
  // NVIDIA's containers turn TF32 on, over whatever the program asks for.
  unsetenv("TORCH_ALLOW_TF32_CUBLAS_OVERRIDE");
  setenv("NVIDIA_TF32_OVERRIDE", "0", 1);
  std::string program = program_directory() / "qubic-train";
  std::vector<char*> argv{program.data()};
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  execv(program.c_str(), argv.data());
  throw Failure("{}: cannot run: {}", program, system_error_text());
}

// `words` start with the command's name.
ExitStatus run_training(const std::vector<std::string>& words, const Arguments& arguments,
                        const Context& context) {
  const auto hand_over = [&](const std::string& /*device*/) -> ReferenceFactory {
    become_trainer(words);
  };
  if (words[0] == "sweep") return lead_sweep(arguments, context, {hand_over});
  if (is_launched_by_mpi()) become_trainer(words);
  lead_training(arguments, context, {hand_over});
  return ExitStatus::kDone;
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
  Command command = commands[parse_choice("command", words[0], names)];
  const std::vector<std::string> rest(words.begin() + 1, words.end());
  std::vector<std::string> named = words;
  named[0] = command.name;
  if (!command.run) command.run = std::bind_front(run_training, named);
  return run_command(command, rest);
}

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  return qubic::run_program([&] { return qubic::dispatch({argv + 1, argv + argc}); });
}
