#include <fmt/ranges.h>

#include "api/host/host.h"
#include "cli/commands/commands.h"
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

std::string bash_completion(const Context& context) {
  std::string cases;
  const auto offer = [&](const std::string& pattern, const Names& words) {
    cases += fmt::format("    {}) words=\"{}\" ;;\n", pattern, fmt::join(words, " "));
  };
  offer("*:--agent:*", context.agents.names());
  Names commands;
  for (const auto& [operation, at_the_console] : all_commands()) {
    commands.emplace_back(operation.name);
    Names flags{"--help"};
    for (const Option& option : operation.options) {
      flags.push_back(fmt::format("--{}", option.name));
      if (!option.choices.empty())
        offer(fmt::format("*:{}:--{}:*", operation.name, option.name), option.choices);
    }
    offer(fmt::format("*:{}:*:-*", operation.name), flags);
  }
  for (const auto& [command, folder] :
       {std::pair("train", ""), std::pair("tournament", "tournaments")}) {
    Names configs;
    for (const Path& file : files_in(context.host->shipped("configs") / folder, ".toml"))
      configs.push_back(file.stem());
    offer(fmt::format("2:{}:*", command), configs);
  }
  return fmt::format(kBashScript, fmt::join(commands, " "), cases);
}

void run_completion(const Request& request) {
  const Context& context = request.context;
  const bool zsh = parse_choice("shell", request.operands[0], {"bash", "zsh"}) == 1;
  fmt::print("{}{}", zsh ? "autoload -U +X bashcompinit && bashcompinit\n" : "",
             bash_completion(context));
}

}  // namespace

Command completion_command() {
  return {{"completion", "Print a completion script for bash or zsh", {"SHELL", 1, 1}},
          run_completion};
}

}  // namespace qubic
