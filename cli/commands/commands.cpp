#include "cli/commands/commands.h"

#include "api/index/operations.h"

namespace qubic {

std::vector<Command> all_commands() {
  const std::vector<Command> at_the_console{analyze_command(), review_command(), puzzle_command()};
  std::vector<Command> commands{play_command(), replay_command()};
  for (const Operation& operation : all_operations()) {
    Command& command = commands.emplace_back(Command{operation});
    for (const Command& richer : at_the_console) {
      if (richer.operation.name == operation.name) command = richer;
    }
    command.operation.options.push_back(
        Option::a_switch("json", "print the result as one JSON object"));
  }
  commands.insert(commands.end(), {ugi_command(), gomocup_command(), completion_command()});
  return commands;
}

Operation with_options(Operation operation, const std::vector<Option>& more) {
  operation.options.insert(operation.options.end(), more.begin(), more.end());
  return operation;
}

}  // namespace qubic
