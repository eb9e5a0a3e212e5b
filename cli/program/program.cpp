#include "cli/program/program.h"

#include <cstdio>

#include "cli/commands/commands.h"
#include "cli/program/flags.h"
#include "cli/program/installation.h"
#include "cli/program/progress_bar.h"
#include "cli/program/signals.h"
#include "support/core/text.h"
#include "support/core/version.h"
#include "train/cluster/cluster.h"

namespace qubic {
namespace {

void print_overview(std::FILE* stream) {
  fmt::print(stream, "Usage: qubic COMMAND [options]\n\n");
  for (const Command& command : all_commands())
    fmt::print(stream, "  {:<13}{}\n", command.operation.name, command.operation.summary);
  fmt::print(stream, "\n'qubic COMMAND --help' lists a command's options.\n");
}

Ending print_and_end(const std::string& text) {
  fmt::print("{}", text);
  return Ending::kDone;
}

std::string version_text() { return fmt::format("qubic {}\n", qubic_version()); }

Ending complain(const std::string& message, Ending ending) {
  std::fflush(stdout);
  std::fprintf(stderr, "qubic: %s\n", printable(message).c_str());
  return ending;
}

// The library names a setting, and here that is a flag.
std::string with_flag(const InputError& error) {
  const InputError::Remedy* const remedy = error.remedy();
  if (remedy == nullptr) return error.what();
  return fmt::format("{}; {} --{}", error.cause(), remedy->action,
                     remedy->setting == "agents" ? "agent" : remedy->setting);
}

Ending perform(const Command& command, const Request& request) {
  if (command.at_the_console && !request.has("json")) {
    command.at_the_console(request);
    return Ending::kDone;
  }
  const Result result = command.operation.run(request);
  fmt::print("{}",
             request.has("json") && !result.json.is_null() ? json_line(result.json) : result.text);
  if (result.ending != Ending::kDone) request.context.monitor.throw_if_stopped();
  for (const std::string& problem : result.problems) complain(problem, result.ending);
  return result.ending;
}

Ending run_command(const Command& command, const std::vector<std::string>& words,
                   const Preparation& prepare) {
  const Operation& operation = command.operation;
  const CommandWords given(operation, {words.begin() + 1, words.end()});
  if (given.flags.contains("help")) return print_and_end(help_text(operation));
  if (given.flags.contains("version")) return print_and_end(version_text());
  check_operands(operation, given.operands);
  const Options options(operation.options, given.flags, Options::Spelling::kFlags);

  ProgressBar bar;
  Host host = installed_host();
  const Context context =
      host.open(options, Monitor({.should_stop = interrupt_requested,
                                  .on_progress = std::bind_front(&ProgressBar::show, &bar),
                                  .on_note = std::bind_front(&ProgressBar::note, &bar)}));
  Request request(options, context);
  request.operands = given.operands;
  const auto run = [&] {
    const Ending ending = perform(command, request);
    host.close();
    return static_cast<int>(ending);
  };
  if (prepare) return static_cast<Ending>(prepare(std::string(operation.name), request, host, run));

  if (operation.name == "train" && is_launched_by_mpi()) become_trainer(words);
  host.open_device = [&](const std::string& /*device*/) -> ReferenceFactory {
    become_trainer(words);
  };
  return static_cast<Ending>(run());
}

Ending dispatch(const std::vector<std::string>& words, const Preparation& prepare) {
  if (words.size() > 1 && words[0] == "help") return dispatch({words[1], "--help"}, prepare);
  if (words.empty() || words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    print_overview(words.empty() ? stderr : stdout);
    return words.empty() ? Ending::kBadInput : Ending::kDone;
  }
  if (words[0] == "--version") return print_and_end(version_text());
  const std::vector<Command> commands = all_commands();
  std::vector<std::string> names;
  for (const Command& command : commands) names.emplace_back(command.operation.name);
  return run_command(commands[parse_choice("command", words[0], names)], words, prepare);
}

Ending with_errors_reported(const std::function<Ending()>& body) {
  try {
    const Ending ending = body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw Failure("cannot write the output: {}", system_error_text());
    return ending;
  } catch (const Stopped& error) {
    return complain(error.what(), Ending::kInterrupted);
  } catch (const InputError& error) {
    if (interrupt_requested()) return complain(Stopped().what(), Ending::kInterrupted);
    return complain(with_flag(error), Ending::kBadInput);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; fewer --threads or a smaller search need less",
                    Ending::kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), Ending::kFailed);
  }
}

}  // namespace

int run_program(const std::vector<std::string>& words, const Preparation& prepare) {
  install_signal_handlers();
  return static_cast<int>(with_errors_reported([&] { return dispatch(words, prepare); }));
}

}  // namespace qubic
