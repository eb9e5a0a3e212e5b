#include "cli/console/style.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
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

std::size_t terminal_columns(int descriptor) {
  winsize size{};
  return ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

Style Style::from(const Arguments& arguments) {
  const std::size_t when =
      arguments.choice(kColorFlag.name, {"auto", "always", "never"}).value_or(0);
  return {when != 0 ? when == 1 : takes_escape_codes(STDOUT_FILENO) && variable("NO_COLOR").empty(),
          static_cast<Layout>(arguments.choice(kLayoutFlag.name, {"stacked", "side"}).value_or(0))};
}

std::string Style::paint(std::string_view text, Colour colour) const {
  if (!coloured_) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace qubic
