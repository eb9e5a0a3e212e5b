#include <fmt/ranges.h>

#include "cli/commands/commands.h"
#include "cli/installation.h"
#include "play/coach/puzzle.h"
#include "play/levels/levels.h"
#include "support/core/text.h"

namespace qubic {
namespace {

using Names = std::vector<std::string>;

// Where nothing is offered, the shell falls back to file names.
constexpr std::string_view kBashScript = R"(_qubic() {{
  local command=${{COMP_WORDS[1]}} current=${{COMP_WORDS[COMP_CWORD]}} words=
  case $COMP_CWORD:$command:${{COMP_WORDS[COMP_CWORD-1]}}:$current in
    1:*) words="{}" ;;
{}  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _qubic qubic
)";

std::string bash_completion(const AgentRegistry& agents) {
  std::string cases;
  const auto offer = [&](const std::string& pattern, const Names& words) {
    cases += fmt::format("    {}) words=\"{}\" ;;\n", pattern, fmt::join(words, " "));
  };
  offer("*:--game:*",
        {"qubic", "tic-tac-pro", "cube3", "score-four", "connect-four", "tic-tac-toe"});
  offer("*:--agent:*", agents.names());
  offer("*:--guide:*", {"model", "none"});
  offer("*:--level:*", level_names());
  offer("*:--theme:*", theme_names());
  offer("*:--difficulty:*", difficulty_names());
  Names commands;
  for (const Command& command : all_commands()) {
    commands.emplace_back(command.name);
    Names flags{"--help"};
    for (const Flag& flag : command.flags) flags.push_back(fmt::format("--{}", flag.name));
    offer(fmt::format("*:{}:*:-*", command.name), flags);
  }
  for (const auto& [command, folder] :
       {std::pair("train", ""), std::pair("tournament", "tournaments")}) {
    Names configs;
    for (const Path& file : files_in(shipped_directory("configs") / folder, ".toml"))
      configs.push_back(file.stem());
    offer(fmt::format("2:{}:*", command), configs);
  }
  return fmt::format(kBashScript, fmt::join(commands, " "), cases);
}

ExitStatus run_completion(const Arguments& arguments, const Context& context) {
  const bool zsh = parse_choice("shell", arguments.operands()[0], {"bash", "zsh"}) == 1;
  fmt::print("{}{}", zsh ? "autoload -U +X bashcompinit && bashcompinit\n" : "",
             bash_completion(context.agents));
  return ExitStatus::kDone;
}

}  // namespace

Command completion_command() {
  return {"completion",
          "Print a completion script for bash or zsh",
          {"SHELL", 1, 1},
          {},
          run_completion};
}

}  // namespace qubic
