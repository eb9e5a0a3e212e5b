#include "cli/console/style.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace qubic {

Style Style::from(const Arguments& arguments) {
  const std::size_t when =
      arguments.choice(kColorFlag.name, {"auto", "always", "never"}).value_or(0);
  if (when != 0) return Style(when == 1);
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return Style(isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() &&
               variable("TERM") != "dumb");
}

std::string Style::paint(std::string_view text, Colour colour) const {
  if (!coloured_) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace qubic
