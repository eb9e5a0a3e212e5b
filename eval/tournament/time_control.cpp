#include "eval/tournament/time_control.h"

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr double kShortest = 0.001;
constexpr double kLongest = 1e6;

double parse_duration(std::string_view text, double least) {
  if (text.ends_with('s')) text.remove_suffix(1);
  const std::vector<std::string_view> parts = split(text, ':');
  double seconds = 0;
  for (const std::string_view part : parts) seconds = 60 * seconds + parse_real(part, 0, kLongest);
  if (parts.size() > 3 || seconds < least || seconds > kLongest)
    throw InputError("{} is not a time from {} to {} seconds", quote(text), least, kLongest);
  return seconds;
}

Limits parse_form(std::string_view form) {
  if (form.starts_with("st=")) return {.seconds = parse_duration(form.substr(3), kShortest)};
  if (form.starts_with("tc=")) form.remove_prefix(3);
  if (form == "inf") return {};
  Clocks clocks;
  if (const std::size_t slash = form.find('/'); slash != std::string_view::npos) {
    clocks.period_moves = static_cast<int>(parse_integer(form.substr(0, slash), 0, 10'000));
    form.remove_prefix(slash + 1);
  }
  const std::size_t plus = form.find('+');
  clocks.increment.fill(
      plus == std::string_view::npos ? 0 : parse_duration(trim(form.substr(plus + 1)), 0));
  const double base =
      parse_duration(trim(form.substr(0, plus)), clocks.increment[0] > 0 ? 0 : kShortest);
  clocks.left.fill(base > 0 ? base : clocks.increment[0]);
  if (clocks.period_moves > 0) clocks.period_seconds = base;
  return {.clocks = clocks};
}

}  // namespace

Limits parse_time_control(std::string_view text) {
  return with_origin("expected [MOVES/][MINUTES:]SECONDS[+INCREMENT]",
                     [&] { return parse_form(keyword(text)); });
}

}  // namespace qubic
