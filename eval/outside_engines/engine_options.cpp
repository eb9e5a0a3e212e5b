#include "eval/outside_engines/engine_options.h"

#include <charconv>
#include <set>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

void EngineOptions::declare(std::span<const std::string_view> line) {
  constexpr std::size_t kMostOptions = 10'000;
  const std::set<std::string_view> field_names{"name", "type", "default", "min", "max", "var"};
  std::vector<std::pair<std::string_view, std::string>> fields;
  for (const std::string_view word : line) {
    const bool in_name = !fields.empty() && fields.back().first == "name" && word != "type";
    if (field_names.contains(word) && !in_name) {
      fields.emplace_back(word, "");
    } else if (!fields.empty()) {
      fields.back().second.append(fields.back().second.empty() ? "" : " ").append(word);
    }
  }
  Option option;
  for (const auto& [field, text] : fields) {
    if (field == "name") option.name = text;
    if (field == "type") option.type = text;
    if (field == "var") option.choices.push_back(text);
    if (field == "min" || field == "max")
      std::from_chars(text.data(), text.data() + text.size(),
                      field == "min" ? option.min : option.max);
  }
  if (by_keyword_.size() < kMostOptions) by_keyword_[keyword(option.name)] = option;
}

bool EngineOptions::has(std::string_view name) const { return by_keyword_.contains(keyword(name)); }

std::string EngineOptions::command_to_set(std::string_view name, std::string_view value) const {
  if (!has(name)) {
    std::vector<std::string> names;
    for (const auto& entry : by_keyword_) names.push_back(entry.second.name);
    if (names.empty()) throw InputError("option {}: the engine declares no options", quote(name));
    throw InputError("{}", unknown_name("engine option", name, names));
  }
  const Option& option = by_keyword_.at(keyword(name));
  std::string command = "setoption name " + option.name;
  if (option.type == "button") return command;
  return command + " value " + with_origin("option " + quote(option.name), [&]() -> std::string {
           if (option.type == "spin")
             return std::to_string(parse_integer(value, option.min, option.max));
           if (option.type == "check") return parse_switch(value) ? "true" : "false";
           if (option.type == "combo") {
             for (const std::string& choice : option.choices) {
               if (keyword(choice) == keyword(value)) return choice;
             }
             throw InputError("{}", unknown_name("value", value, option.choices));
           }
           if (value.find_first_of("\r\n") != std::string_view::npos)
             throw InputError("a value must be one line");
           return std::string(value);
         });
}

std::string EngineOptions::fitting_seed(std::uint64_t seed) const {
  const Option& option = by_keyword_.at("seed");
  const auto least = static_cast<std::uint64_t>(
      option.max < 0 ? option.min : std::max<std::int64_t>(option.min, 0));
  const std::uint64_t choices = static_cast<std::uint64_t>(option.max) - least + 1;
  return std::to_string(
      static_cast<std::int64_t>(least + (seed - least) % std::max<std::uint64_t>(choices, 1)));
}

}  // namespace qubic
