#include "support/system/command_line.h"

#include <fmt/ranges.h>
#include <unistd.h>
#include <cstdlib>
#include <optional>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

bool is_file(const Path& path) {
  std::error_code unreadable;
  return std::filesystem::is_regular_file(path, unreadable);
}

bool can_run(const Path& file) { return access(file.c_str(), X_OK) == 0; }

// The first file of that name that can be run, or failing that, any.
std::optional<Path> find_program(const std::string& name, const Path& directory) {
  std::vector<Path> folders;
  if (!directory.empty()) folders.push_back(directory);
  const char* const search_path = std::getenv("PATH");
  if (name.find('/') == std::string::npos && search_path != nullptr) {
    for (const std::string_view folder : split(search_path, ':')) folders.emplace_back(folder);
  }
  folders.emplace_back();

  std::optional<Path> found;
  for (const Path& folder : folders) {
    Path file = folder / expand_home(name);
    if (!is_file(file)) continue;
    if (can_run(file)) return file;
    if (!found) found = file;
  }
  return found;
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> parts;
  bool in_word = false;
  char open_quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    if (open_quote == 0 && (letter == ' ' || letter == '\t')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) parts.emplace_back();
    if (letter == open_quote) {
      open_quote = 0;
    } else if (open_quote == 0 && (letter == '\'' || letter == '"')) {
      open_quote = letter;
    } else {
      const bool escapes = letter == '\\' && open_quote != '\'' && at + 1 < command.size();
      parts.back() += escapes ? command[++at] : letter;
    }
  }
  if (open_quote != 0) throw InputError("a quote in the command is not closed");
  if (parts.empty()) throw InputError("the command is empty");
  return parts;
}

CommandLine CommandLine::parse(std::string_view command, const Path& directory) {
  if (std::error_code unreadable;
      !directory.empty() && !std::filesystem::is_directory(directory, unreadable))
    throw InputError("{}: no such directory", directory.string());
  const std::vector<std::string> parts = find_program(std::string(command), directory)
                                             ? std::vector{std::string(command)}
                                             : split_command(command);
  for (auto rest = parts.begin(); rest != parts.end();) {
    ++rest;
    const std::string name = fmt::format("{}", fmt::join(parts.begin(), rest, " "));
    const std::optional<Path> program = find_program(name, directory);
    if (program && can_run(*program)) return {*program, {rest, parts.end()}, directory};
    if (program)
      throw InputError("{} is not a program that can be run: it lacks the permission (chmod +x)",
                       quote(name));
  }
  const bool has_options = command.find('=', command.find(',')) != std::string_view::npos;
  throw InputError("{} is not a program that can be run{}", quote(parts[0]),
                   has_options ? "; options go before command=, which takes the rest" : "");
}

std::vector<std::string> CommandLine::files() const {
  std::vector<std::string> files{program};
  for (const std::string& argument : arguments) {
    std::vector<std::string_view> names{argument};
    for (const std::string_view option : split(argument, ',')) {
      if (const auto equals = option.find('='); equals != std::string_view::npos)
        names.push_back(option.substr(equals + 1));
    }
    for (const std::string_view name : names) {
      if (is_file(directory / name)) files.push_back(directory / name);
    }
  }
  return files;
}

}  // namespace qubic
