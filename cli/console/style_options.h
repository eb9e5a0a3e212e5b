#pragma once

#include "api/operation/options.h"
#include "eval/pictures/style.h"

namespace qubic {

Option colour_option();
Option layout_option();

// From --layout and --color, else NO_COLOR, TERM and whether stdout is a terminal.
Style style_from(const Options& options);

}  // namespace qubic
