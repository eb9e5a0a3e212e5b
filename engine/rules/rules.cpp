#include "engine/rules/rules.h"

#include <fmt/ranges.h>
#include <array>
#include <cctype>
#include <utility>
#include <vector>

#include "engine/rules/box.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kGrid = "grid";
constexpr std::string_view kTicTacToe = "tic-tac-toe";
constexpr int kSmallestTicTacToe = 3;
constexpr int kLargestTicTacToe = 5;

constexpr std::array<std::pair<std::string_view, Rules>, 7> kNamedGames{{
    {"qubic", {}},
    {"tic-tac-pro", {3, 3, 3, 3, /*gravity=*/true, false, false, /*o_moves_first=*/true}},
    {"cube3", {3, 3, 3, 3}},
    {"score-four", {.gravity = true}},
    {kTicTacToe, {3, 3, 1, 3}},
    {"connect-four", {7, 6, 1, 4, /*gravity=*/true}},
    {"gomoku", {15, 15, 1, 5}},
}};

int shortest_side(const Rules& rules) {
  return std::min(
      {rules.columns, rules.rows, rules.height(), rules.cubes > 1 ? rules.cubes : kMaxCells});
}

// Gomoku's relatives that people may expect to find here.
void refuse_other_gomoku_rules(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kRefused{{
      {"renju", "Renju, with its forbidden moves,"},
      {"exact", "exact five, in which six in a row do not win,"},
      {"standard", "standard Gomoku, in which six in a row do not win,"},
      {"caro", "Caro, in which a five that is blocked at both ends does not win,"},
      {"gomoku:size",
       "another size of board must be named as a grid, such as grid:13x13,line=5, and 20x20"},
      {"20x20", "a 20x20 board has 400 cells, over the limit of 256, and"},
  }};
  for (const auto& [word, what] : kRefused) {
    if (lower_case(name).find(word) == std::string::npos) continue;
    throw InputError(
        "{} is not supported. The game gomoku is freestyle on 15x15, where five or more in a row "
        "win",
        what);
  }
}

bool is_tic_tac_toe(const Rules& rules) {
  return rules.layers == 1 && rules.columns == rules.rows && !rules.wrap &&
         rules.line_length >= kSmallestTicTacToe && rules.columns <= kLargestTicTacToe;
}

std::string with_options(std::string_view family, std::vector<std::string> options,
                         const Rules& rules) {
  if (rules.line_length != shortest_side(rules))
    options.push_back(fmt::format("line={}", rules.line_length));
  if (rules.gravity && family == kGrid) options.emplace_back("gravity");
  if (rules.misere) options.emplace_back("misere");
  if (rules.wild) options.emplace_back("wild");
  if (rules.wrap) options.emplace_back("wrap");
  if (rules.gravity && family != kGrid) options.emplace_back("gravity");
  return fmt::format("{}:{}", family, fmt::join(options, ","));
}

std::string grid_name(const Rules& rules) {
  std::string sides = fmt::format("{}x{}", rules.columns, rules.rows);
  if (rules.layers > 1) sides += fmt::format("x{}", rules.layers);
  if (rules.cubes > 1) sides += fmt::format("x{}", rules.cubes);
  return with_options(kGrid, {sides}, rules);
}

void read_switches(Spec& spec, Rules& rules) {
  rules.misere = spec.on_or_off("misere").value_or(spec.has("misère") && *spec.on_or_off("misère"));
  rules.wild = spec.on_or_off("wild").value_or(false);
  rules.gravity = spec.on_or_off("gravity").value_or(false);
  rules.wrap = spec.on_or_off("wrap").value_or(false);
  spec.finish();
}

Rules read_tic_tac_toe(Spec& spec) {
  const auto length = [&](const std::string& key, int otherwise) {
    return with_origin("for other boards, ask for grid:COLUMNSxROWS,line=K", [&] {
      return static_cast<int>(
          spec.integer(key, kSmallestTicTacToe, kLargestTicTacToe).value_or(otherwise));
    });
  };
  const int size = length("size", kSmallestTicTacToe);
  Rules rules{size, size, 1, length("line", size)};
  read_switches(spec, rules);
  if (rules.line_length > size)
    throw InputError("line={} does not fit a board of size={}", rules.line_length, size);
  return rules;
}

Rules read_grid(Spec& spec) {
  std::string size = spec.argument().value_or("");
  for (std::size_t at = 0; (at = size.find("×")) != std::string::npos;)
    size.replace(at, std::string_view("×").size(), "x");
  const std::vector<std::string_view> sides = split(size, 'x');
  if (sides.size() < 2 || sides.size() > 4)
    throw InputError("a grid starts with COLUMNSxROWS[xLAYERS[xCUBES]], as in grid:7x6,line=4");
  const auto side = [&](std::size_t axis) {
    return axis < sides.size()
               ? static_cast<int>(with_origin(
                     "a grid's side", [&] { return parse_integer(sides[axis], 1, kMaxCells); }))
               : 1;
  };
  Rules rules{.columns = side(0), .rows = side(1), .layers = side(2), .cubes = side(3)};
  if (rules.layers == 1) std::swap(rules.layers, rules.cubes);  // Cubes of one layer are layers.
  const std::int64_t cells = std::int64_t{rules.columns} * rules.rows * rules.layers * rules.cubes;
  if (cells > kMaxCells)
    throw InputError("a {} grid has {} cells, over the limit of {}", size, cells, kMaxCells);
  rules.line_length =
      static_cast<int>(spec.integer("line", 2, kMaxCells).value_or(shortest_side(rules)));
  read_switches(spec, rules);
  if (rules.line_length < 2)
    throw InputError("a line needs at least 2 cells, and the shortest side has 1{}",
                     rules.cell_count() > 1 ? "; give line=K" : "");
  const std::size_t lines = Box(rules).lines(rules.line_length).size();
  if (lines == 0) throw InputError("no line of {} fits a {} grid", rules.line_length, size);
  if (lines > kMaxLines)
    throw InputError("a {} grid has {} lines of {}, over the limit of {}{}", size, lines,
                     rules.line_length, kMaxLines,
                     rules.wrap ? "; it has fewer without wrap" : "; a longer line=K has fewer");
  return rules;
}

}  // namespace

std::vector<std::string> Rules::named_games() {
  std::vector<std::string> names;
  for (const auto& game : kNamedGames) names.emplace_back(game.first);
  return names;
}

Rules Rules::parse(std::string_view name) {
  refuse_other_gomoku_rules(name);
  std::vector<std::string> names = named_games();
  names.emplace_back(kGrid);
  // Options follow a colon, but a comma is the natural slip.
  std::string text(name);
  if (const std::size_t mark = text.find_first_of(":,"); mark != std::string::npos)
    text[mark] = ':';
  Spec spec(text);
  const std::size_t choice = parse_choice("game", spec.kind(), names);
  if (choice == kNamedGames.size()) return read_grid(spec);
  const auto [family, rules] = kNamedGames[choice];
  if (!spec.has_options()) return rules;
  if (family == kTicTacToe) return read_tic_tac_toe(spec);
  throw InputError("{} takes no options; add them to {}", family, grid_name(rules));
}

std::string Rules::name() const {
  for (const auto& [name, rules] : kNamedGames) {
    if (rules == *this) return std::string(name);
  }
  if (!is_tic_tac_toe(*this)) return grid_name(*this);
  std::vector<std::string> size;
  if (columns != kSmallestTicTacToe) size.push_back(fmt::format("size={}", columns));
  return with_options(kTicTacToe, size, *this);
}

void Rules::require(const Rules& wanted, std::string_view subject,
                    const std::string& remedy) const {
  if (*this != wanted)
    throw InputError("{} {}, not {}", subject, name(), wanted.name()).with_remedy(remedy, "game");
}

std::string Rules::file_name() const {
  std::string text = name();
  std::ranges::replace_if(
      text, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '-');
  return text;
}

}  // namespace qubic
