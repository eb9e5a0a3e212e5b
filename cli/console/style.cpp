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

Option colour_option() {
  return Option::choice("color", "when to use colour", {"auto", "always", "never"})
      .by_default("auto");
}

Option layout_option() {
  return Option::choice("layout", "how a box's layers are drawn", {"stacked", "side"})
      .by_default("stacked");
}

Style Style::from(const Options& options) {
  const std::size_t when = *options.choice("color");
  return {
      when != 0 ? when == 1 : takes_escape_codes(STDOUT_FILENO) && variable("NO_COLOR").empty(),
      options.has("layout") ? static_cast<Layout>(*options.choice("layout")) : Layout::kStacked};
}

std::string Style::paint(std::string_view text, Colour colour) const {
  if (!coloured_) return std::string(text);
  return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
}

}  // namespace qubic
