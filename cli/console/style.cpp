#include "cli/console/style.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>

namespace qubic {
namespace {

std::string_view variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

bool takes_escape_codes(int descriptor) {
  return isatty(descriptor) != 0 && variable("TERM") != "dumb";
}

Style Style::from(const Arguments& arguments) {
  const std::size_t when =
      arguments.choice(kColorFlag.name, {"auto", "always", "never"}).value_or(0);
  if (when != 0) return Style(when == 1);
  return Style(takes_escape_codes(STDOUT_FILENO) && variable("NO_COLOR").empty());
}

std::string Style::paint(std::string_view text, Colour colour) const {
  if (!coloured_) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace qubic
