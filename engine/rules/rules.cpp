#include "engine/rules/rules.h"

#include <fmt/ranges.h>

#include <array>
#include <utility>
#include <vector>

#include "engine/rules/types.h"
#include "support/core/error.h"
#include "support/core/spec.h"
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

void apply_options(Spec& spec, Rules& rules) {
  const auto length = [&](const std::string& key, int otherwise) {
    return static_cast<int>(spec.integer(key, kSmallestSize, kMaxLineLength).value_or(otherwise));
  };
  rules.size = length("size", rules.size);
  rules.line_length = length("line", rules.size);
  rules.misere = spec.on_or_off("misere").value_or(spec.has("misère") && *spec.on_or_off("misère"));
  rules.wild = spec.on_or_off("wild").value_or(false);
  rules.gravity = spec.on_or_off("gravity").value_or(false);
  spec.finish();
  if (rules.line_length > rules.size) {
    throw InputError("line={} does not fit a board of size={}", rules.line_length, rules.size);
  }
}

}  // namespace

Rules Rules::parse(std::string_view name) {
  std::vector<std::string> names;
  names.reserve(kNamedGames.size());
  for (const auto& game : kNamedGames) names.emplace_back(game.first);
  Spec spec(name);
  auto [family, rules] = kNamedGames[parse_choice("game", spec.kind(), names)];
  if (!spec.has_options()) return rules;
  if (rules.dimensions == 3) throw InputError("{} takes no options; only tic-tac-toe does", family);
  apply_options(spec, rules);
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
