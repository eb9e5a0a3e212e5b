#include "api/operation/option.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

namespace qubic {

Option Option::text(std::string_view name, std::string_view value_name, std::string_view help) {
  Option option{.name = name, .value_name = value_name, .help = help, .keyword = std::string(name)};
  std::ranges::replace(option.keyword, '-', '_');
  return option;
}

Option Option::a_switch(std::string_view name, std::string_view help) {
  Option option = text(name, "", help);
  option.kind = Kind::kSwitch;
  return option;
}

Option Option::whole(std::string_view name, std::string_view help, std::int64_t least,
                     std::int64_t most) {
  Option option = text(name, "N", help);
  option.kind = Kind::kWhole;
  option.whole_range = {least, most};
  return option;
}

Option Option::real(std::string_view name, std::string_view value_name, std::string_view help,
                    double least, double most) {
  Option option = text(name, value_name, help);
  option.kind = Kind::kReal;
  option.real_range = {least, most};
  return option;
}

Option Option::choice(std::string_view name, std::string_view help,
                      std::vector<std::string> choices) {
  Option option = text(name, "WORD", help).suggesting(std::move(choices));
  option.kind = Kind::kChoice;
  return option;
}

Option&& Option::by_default(std::string_view value) && {
  default_value = value;
  return std::move(*this);
}

Option&& Option::by_default(double value) && {
  return std::move(*this).by_default(fmt::to_string(value));
}

Option&& Option::required() && {
  is_required = true;
  return std::move(*this);
}

Option&& Option::repeated() && {
  repeats = true;
  return std::move(*this);
}

Option&& Option::with_keyword(std::string_view word) && {
  keyword = word;
  return std::move(*this);
}

Option&& Option::suggesting(std::vector<std::string> words) && {
  choices = std::move(words);
  return std::move(*this);
}

std::string Option::description() const {
  return fmt::format("{}{}{}{}", help, is_required ? " (required)" : "",
                     kind == Kind::kChoice ? fmt::format(": {}", fmt::join(choices, ", ")) : "",
                     default_value.empty() ? "" : fmt::format(" (default {})", default_value));
}

}  // namespace qubic
