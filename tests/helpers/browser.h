#pragma once

#include <optional>
#include <string>

#include "support/system/files.h"

namespace qubic::test {

struct LoadedPage {
  std::string dom;
  std::string complaints;  // What the page made the console say.
};

// Chromium or Chrome, from PATH.
std::optional<Path> find_browser();

// There must be a browser.
LoadedPage load_in_browser(const Path& file);

}  // namespace qubic::test
