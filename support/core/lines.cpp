#include "support/core/lines.h"

#include <algorithm>

#include "support/core/spaces.h"

namespace qubic {

std::optional<std::string> Lines::next() {
  while (!rest_.empty()) {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    ++number_;
    const std::string_view content = line.substr(0, line.find('#'));
    if (!trim(content).empty()) return plain_spaces(content);
  }
  return std::nullopt;
}

}  // namespace qubic
