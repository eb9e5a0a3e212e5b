#include "cli/program.h"

#include <boost/program_options.hpp>
#include <cstdio>
#include <iostream>

#include "cli/console/progress_bar.h"
#include "cli/installation.h"
#include "cli/signals.h"
#include "eval/agents/installed_agents.h"
#include "play/levels/levels.h"
#include "support/core/error.h"
#include "support/core/monitor.h"
#include "support/core/text.h"
#include "support/core/version.h"
#include "support/system/files.h"

namespace qubic {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpColumns = 100;

po::options_description describe(const Command& command) {
  po::options_description options("Options", kHelpColumns);
  for (const Flag& flag : command.flags) {
    const std::string name(flag.name);
    const std::string help(flag.help);
    if (flag.value_name.empty()) {
      options.add_options()(name.c_str(), help.c_str());
    } else {
      options.add_options()(name.c_str(),
                            po::value<std::string>()->value_name(std::string(flag.value_name)),
                            help.c_str());
    }
  }
  options.add_options()("help,h", "show this help")("version", "show the version");
  return options;
}

// Values stay text here: Program_options would read -1 as a huge unsigned number.
Arguments parse(const Command& command, const std::vector<std::string>& words) {
  const po::options_description options = describe(command);
  constexpr int kStyle =
      po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  std::vector<po::option> parsed;
  try {
    parsed = po::command_line_parser(words).options(options).style(kStyle).run().options;
  } catch (const po::unknown_option& error) {
    std::vector<std::string> names;
    for (const auto& option : options.options()) names.push_back("--" + option->long_name());
    const std::string typed = error.get_option_name();
    throw InputError("{}", unknown_name("flag", typed.substr(0, typed.find('=')), names));
  } catch (const po::error& error) {
    throw InputError("{}", printable(error.what()));
  }

  Arguments::Values values;
  std::vector<std::string> operands;
  for (const po::option& option : parsed) {
    std::vector<std::string>& target =
        option.position_key >= 0 ? operands : values[option.string_key];
    target.insert(target.end(), option.value.begin(), option.value.end());
  }
  for (const Flag& flag : command.flags) {
    const auto given = values.find(flag.name);
    if (given == values.end()) continue;
    if (given->second.size() > 1 && !flag.repeats)
      throw InputError("--{} is given twice", flag.name);
    for (const std::string& value : given->second) {
      if (value.empty() || value.starts_with("--"))
        throw InputError("--{} needs a value", flag.name);
    }
  }
  return {values, operands};
}

std::string usage(const Command& command) {
  const std::string_view operands = command.operands.usage;
  return fmt::format("qubic {} {}{}[options]", command.name, operands, operands.empty() ? "" : " ");
}

// The library names a setting, and here that is a flag.
std::string with_flag(const InputError& error) {
  const InputError::Remedy* const remedy = error.remedy();
  if (remedy == nullptr) return error.what();
  return fmt::format("{}; {} --{}", error.cause(), remedy->action,
                     remedy->setting == "agents" ? "agent" : remedy->setting);
}

}  // namespace

void print_version() { fmt::print("qubic {}\n", qubic_version()); }

ExitStatus run_command(const Command& command, const std::vector<std::string>& words) {
  const Arguments arguments = parse(command, words);
  if (arguments.has("help")) {
    std::cout << "Usage: " << usage(command) << "\n\n"
              << command.summary << ".\n\n"
              << describe(command);
    return ExitStatus::kDone;
  }
  if (arguments.has("version")) {
    print_version();
    return ExitStatus::kDone;
  }
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() < command.operands.fewest) {
    throw InputError("{} is missing; usage: {}", command.operands.usage, usage(command));
  }
  if (operands.size() > command.operands.most) {
    throw InputError("unexpected argument {}; usage: {}", quote(operands[command.operands.most]),
                     usage(command));
  }
  ProgressBar bar;
  const Monitor monitor({.should_stop = interrupt_requested,
                         .on_progress = std::bind_front(&ProgressBar::show, &bar),
                         .on_note = std::bind_front(&ProgressBar::note, &bar)});
  const std::optional<std::string> log_file = arguments.text(kLogFlag.name);
  const auto log = log_file ? std::make_shared<ProtocolLog>(*log_file) : nullptr;
  const Path models = shipped_directory("models");
  const ExitStatus status = command.run(
      arguments, {with_levels(installed_agents(models, log), model_files(models)), monitor});
  if (log) log->require_whole();
  return status;
}

int run_program(const std::function<ExitStatus()>& body) {
  const auto complain = [](const std::string& message, ExitStatus status) {
    std::fflush(stdout);
    std::fprintf(stderr, "qubic: %s\n", printable(message).c_str());
    return static_cast<int>(status);
  };
  install_signal_handlers();
  try {
    const ExitStatus status = body();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw Failure("cannot write the output: {}", system_error_text());
    return static_cast<int>(status);
  } catch (const Stopped& error) {
    return complain(error.what(), ExitStatus::kInterrupted);
  } catch (const InputError& error) {
    if (interrupt_requested()) return complain(Stopped().what(), ExitStatus::kInterrupted);
    return complain(with_flag(error), ExitStatus::kBadInput);
  } catch (const std::bad_alloc&) {
    return complain("out of memory; fewer --threads or a smaller search need less",
                    ExitStatus::kFailed);
  } catch (const std::exception& error) {
    return complain(error.what(), ExitStatus::kFailed);
  }
}

}  // namespace qubic
