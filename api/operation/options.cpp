#include "api/operation/options.h"

#include <algorithm>

#include "support/core/text.h"

namespace qubic {

Options::Options(std::vector<Option> declared, Given given, Spelling spelling)
    : declared_(std::move(declared)), given_(std::move(given)), spelling_(spelling) {
  for (const Option& option : declared_) {
    const std::string_view name = option.name;
    if (option.is_required && !has(name)) throw InputError("{} is required", spelt(name));
    if (all(name).size() > 1 && !option.repeats) throw InputError("{} is given twice", spelt(name));
    if (std::ranges::count(all(name), "") > 0) throw InputError("{} needs a value", spelt(name));
    if (option.kind == Option::Kind::kWhole) whole(name);
    if (option.kind == Option::Kind::kReal) real(name);
    if (option.kind == Option::Kind::kChoice) choice(name);
  }
}

std::vector<std::string> Options::all(std::string_view name) const {
  return has(name) ? given_.find(name)->second : std::vector<std::string>();
}

std::optional<std::string> Options::text(std::string_view name) const {
  if (const std::vector<std::string> values = all(name); !values.empty()) return values.back();
  const std::string& usual = declaration_of(name).default_value;
  return usual.empty() ? std::nullopt : std::optional(usual);
}

std::optional<std::int64_t> Options::whole(std::string_view name) const {
  const auto& range = declaration_of(name).whole_range;
  return parsed(name, [&](const std::string& value) {
    return parse_integer(value, range.first, range.second);
  });
}

std::optional<double> Options::real(std::string_view name) const {
  const auto& range = declaration_of(name).real_range;
  return parsed(
      name, [&](const std::string& value) { return parse_real(value, range.first, range.second); });
}

std::optional<std::size_t> Options::choice(std::string_view name) const {
  return parsed(name, [&](const std::string& value) {
    return parse_choice("value", value, declaration_of(name).choices);
  });
}

std::string Options::spelt(std::string_view name) const {
  return spelling_ == Spelling::kFlags ? fmt::format("--{}", name) : declaration_of(name).keyword;
}

void Options::forbid_both(std::string_view name, std::string_view other) const {
  if (has(name) && has(other))
    throw InputError("give {} or {}, not both", spelt(name), spelt(other));
}

const Option& Options::declaration_of(std::string_view name) const {
  const auto found = std::ranges::find(declared_, name, &Option::name);
  if (found == declared_.end())
    throw std::logic_error(fmt::format("the option '{}' is not declared", name));
  return *found;
}

}  // namespace qubic
