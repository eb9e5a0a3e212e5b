#include "train/config/schedule.h"

#include <limits>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

ByIteration ByIteration::parse(const std::vector<std::string>& entries, int least, int most) {
  ByIteration parsed;
  for (const std::string& entry : entries) {
    const std::vector<std::string_view> parts = split(entry, ':');
    if (parts.size() != 2) throw InputError("expected ITERATION:NUMBER, got {}", quote(entry));
    const auto iteration =
        static_cast<int>(parse_integer(parts[0], 1, std::numeric_limits<int>::max()));
    if (!parsed.values.emplace(iteration, parse_integer(parts[1], least, most)).second)
      throw InputError("iteration {} comes twice", iteration);
  }
  return parsed;
}

std::vector<std::string> ByIteration::entries() const {
  std::vector<std::string> entries;
  for (const auto& [iteration, value] : values)
    entries.push_back(fmt::format("{}:{}", iteration, value));
  return entries;
}

}  // namespace qubic
