#include "api/engines/gomocup_limits.h"

#include <algorithm>

#include "eval/outside_engines/gomocup_protocol.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// A manager's clock also runs while the lines travel, and while the system serves others.
double with_time_to_spare(double seconds) {
  constexpr double kShare = 0.97;
  constexpr double kLeastSpare = 0.008;
  return std::max(0.0, kShare * seconds - kLeastSpare);
}

}  // namespace

void GomocupLimits::read_info(std::string_view info) {
  constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max();
  const std::vector<std::string_view> parts = words(info);
  if (parts.empty()) return;
  const std::string key = lower_case(parts[0]);
  const auto number = [&](std::int64_t least) {
    return parse_integer(trim(info.substr(key.size())), least, kLargest);
  };
  const auto seconds = [&](std::int64_t least) {
    return static_cast<double>(number(least)) / 1000;
  };
  mistakes_.erase(key);
  try {
    if (key == "rule") rule_ = number(0);
    if (key == "max_memory") max_memory_ = number(0);
    if (key == "timeout_turn") timeout_turn_ = seconds(0);
    if (key == "timeout_match") timeout_match_ = seconds(0);
    if (key == "time_left") time_left_ = seconds(-kLargest);
  } catch (const InputError& error) {
    mistakes_[key] = fmt::format("INFO {}: {}", key, error.what());
  }
}

void GomocupLimits::require_playable() const {
  if (!mistakes_.empty()) throw InputError("{}", mistakes_.begin()->second);
  if (rule_ == 0) return;
  const char* const name = (rule_ & 4) != 0   ? "Renju"
                           : (rule_ & 8) != 0 ? "Caro"
                           : (rule_ & 1) != 0 ? "exact five"
                           : (rule_ & 2) != 0 ? "a continuous game"
                                              : "unknown";
  throw InputError("rule {} ({}) is not supported; qubic plays rule 0, which is freestyle", rule_,
                   name);
}

std::optional<double> GomocupLimits::seconds_left() const {
  if (timeout_match_ == 0.0) return std::nullopt;
  const std::optional<double> left = time_left_ ? time_left_ : timeout_match_;
  return left < kEndlessMilliseconds / 1000 ? left : std::nullopt;
}

void GomocupLimits::charge(double seconds) {
  if (const std::optional<double> left = seconds_left()) time_left_ = *left - seconds;
}

Limits GomocupLimits::for_move(const History& history, const std::optional<Budget>& own) const {
  constexpr double kSecondsKeptForTheEnd = 0.1;
  constexpr std::int64_t kBytesOfTheProgram = 32 * kMegabyte;
  Limits limits;
  const auto allow = [&](double seconds) {
    limits.seconds = std::min(seconds, limits.seconds.value_or(seconds));
  };
  if (timeout_turn_) allow(with_time_to_spare(*timeout_turn_));
  if (const std::optional<double> left = seconds_left()) {
    const double spendable = std::max(0.0, *left - kSecondsKeptForTheEnd);
    allow(Clocks{{spendable, spendable}}.share_for_move(history));
  }
  if (own && own->seconds) allow(*own->seconds);
  if (own && !own->seconds) limits.nodes = own->nodes;
  if (max_memory_ > 0) {
    limits.bytes = std::clamp<std::int64_t>((max_memory_ - kBytesOfTheProgram) / 10 * 9, kMegabyte,
                                            kSearchBytes);
  }
  return limits;
}

}  // namespace qubic
