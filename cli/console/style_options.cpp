#include "cli/console/style_options.h"

#include <unistd.h>

#include <cstdlib>

#include "support/system/terminal.h"

namespace qubic {

Option colour_option() {
  return Option::choice("color", "when to use colour", {"auto", "always", "never"})
      .by_default("auto");
}

Option layout_option() {
  return Option::choice("layout", "how a box's layers are drawn", {"stacked", "side"})
      .by_default("stacked");
}

Style style_from(const Options& options) {
  const char* const no_colour = std::getenv("NO_COLOR");
  const bool suits = takes_escape_codes(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == 0);
  const std::size_t when = *options.choice("color");
  return {when != 0 ? when == 1 : suits, options.has("layout")
                                             ? static_cast<Layout>(*options.choice("layout"))
                                             : Layout::kStacked};
}

}  // namespace qubic
