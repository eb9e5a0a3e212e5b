#include "engine/rules/rules.h"

#include <fmt/ranges.h>

#include <array>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "engine/rules/types.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr int kSmallestSize = 3;

constexpr std::array<std::pair<std::string_view, Rules>, 5> kNamedGames{{
    {"qubic", {}},
    {"tic-tac-pro", {.size = 3, .line_length = 3, .gravity = true, .o_moves_first = true}},
    {"cube3", {.size = 3, .line_length = 3}},
    {"score-four", {.gravity = true}},
    {"tic-tac-toe", {.dimensions = 2, .size = 3, .line_length = 3}},
}};

void apply_options(std::string_view options, Rules& rules) {
  const std::vector<std::string> names{"size", "line", "misere", "wild", "gravity"};
  std::set<std::string> seen;
  std::optional<int> line_length;
  for (const std::string_view option : split(options, ',')) {
    if (option.empty()) continue;
    const std::size_t equals = option.find('=');
    const std::string_view typed = trim(option.substr(0, equals));
    const std::string& name =
        names[parse_choice("game option", typed == "misère" ? "misere" : typed, names)];
    if (!seen.insert(name).second) throw InputError("the game option '{}' is given twice", name);

    const bool has_value = equals != std::string_view::npos;
    const std::string_view value = has_value ? option.substr(equals + 1) : "";
    const auto length = [&] {
      return static_cast<int>(parse_integer(value, kSmallestSize, kMaxLineLength));
    };
    const auto is_on = [&] { return !has_value || parse_switch(value); };
    with_origin(name, [&] {
      if (name == "size") rules.size = length();
      if (name == "line") line_length = length();
      if (name == "misere") rules.misere = is_on();
      if (name == "wild") rules.wild = is_on();
      if (name == "gravity") rules.gravity = is_on();
    });
  }
  rules.line_length = line_length.value_or(rules.size);
  if (rules.line_length > rules.size) {
    throw InputError("line={} does not fit a board of size={}", rules.line_length, rules.size);
  }
}

}  // namespace

Rules Rules::parse(std::string_view name) {
  std::vector<std::string> names;
  names.reserve(kNamedGames.size());
  for (const auto& game : kNamedGames) names.emplace_back(game.first);
  const std::size_t colon = name.find(':');
  auto [family, rules] = kNamedGames[parse_choice("game", name.substr(0, colon), names)];
  if (colon == std::string_view::npos) return rules;
  if (rules.dimensions == 3) throw InputError("{} takes no options; only tic-tac-toe does", family);
  apply_options(name.substr(colon + 1), rules);
  return rules;
}

std::string Rules::name() const {
  for (const auto& [name, rules] : kNamedGames) {
    if (rules == *this) return std::string(name);
  }
  std::vector<std::string> options;
  if (size != kSmallestSize) options.push_back(fmt::format("size={}", size));
  if (line_length != size) options.push_back(fmt::format("line={}", line_length));
  if (misere) options.emplace_back("misere");
  if (wild) options.emplace_back("wild");
  if (gravity) options.emplace_back("gravity");
  return fmt::format("tic-tac-toe:{}", fmt::join(options, ","));
}

}  // namespace qubic
