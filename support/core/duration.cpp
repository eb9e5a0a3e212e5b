#include "support/core/duration.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

struct TimeUnit {
  std::string_view names;
  double seconds;
};

constexpr std::array<TimeUnit, 4> kTimeUnits{{{"s sec secs second seconds", 1},
                                              {"m min mins minute minutes", 60},
                                              {"h hr hrs hour hours", 3600},
                                              {"d day days", 86400}}};

}  // namespace

double parse_duration(std::string_view text) {
  constexpr std::string_view kNumber = "0123456789.";
  const std::string spelt = keyword(text);
  std::string_view rest = spelt;
  const auto take_up_to = [&](std::size_t end) {
    const std::string_view taken = rest.substr(0, end);
    rest.remove_prefix(taken.size());
    return trim(taken);
  };
  const std::span units(kTimeUnits);
  double seconds = 0;
  do {
    const std::string_view number = take_up_to(rest.find_first_not_of(kNumber));
    const std::string_view name = take_up_to(rest.find_first_of(kNumber));
    const auto unit = std::ranges::find_if(units, [&](const TimeUnit& each) {
      return std::ranges::count(words(each.names), name) > 0;
    });
    if (number.empty() || unit == units.end())
      throw InputError("expected a time with its unit, such as 90s, 30m or 2h, got {}",
                       quote(text));
    seconds += parse_real(number, 0, 1e9) * unit->seconds;
  } while (!rest.empty());
  return seconds;
}

std::string round_duration(double seconds) {
  if (seconds <= 50) return fmt::format("{}s", std::max(10.0, 10 * std::ceil(seconds / 10)));
  if (seconds <= 7200) return fmt::format("{}m", std::ceil(seconds / 60));
  return fmt::format("{}h", std::ceil(seconds / 3600));
}

}  // namespace qubic
