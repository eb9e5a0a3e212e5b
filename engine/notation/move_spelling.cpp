#include "engine/notation/move_spelling.h"

#include <algorithm>

#include "support/core/text.h"

namespace qubic {
namespace {

// People count from 1. Whatever is no such count gives -1, which is off every board.
int index_from(std::string_view digits) {
  return digits.size() <= 3 && is_digits(digits) ? std::stoi(std::string(digits)) - 1 : -1;
}

// "233", "2 3 3", "2,3,3", "2-3-3" or "(2, 3, 3)". One move has one kind of joiner, so the minus
// sign of "4,-3" is never taken for one.
std::vector<int> coordinates_in(std::string_view text) {
  if (text.starts_with('(') && text.ends_with(')')) text = trim(text.substr(1, text.size() - 2));
  const std::vector<std::string_view> parts =
      text.find(',') != std::string_view::npos   ? split(text, ',')
      : text.find(' ') != std::string_view::npos ? words(text)
                                                 : split(text, '-');
  std::vector<int> numbers;
  if (parts.size() > 1) {
    for (const std::string_view part : parts) numbers.push_back(index_from(part));
  } else {
    for (std::size_t at = 0; at < text.size(); ++at)
      numbers.push_back(index_from(text.substr(at, 1)));
  }
  return numbers;
}

std::optional<MoveSpelling> spelt_cell(const Game& game, std::string_view text) {
  const std::vector<int> numbers = is_column_letter(game.rules(), text[0])
                                       ? std::vector{index_from(text.substr(1)), text[0] - 'a'}
                                       : coordinates_in(text);
  if (std::ssize(numbers) != game.rules().dimensions()) return std::nullopt;
  Coordinates at{};
  std::ranges::copy_backward(numbers, at.end());
  const std::optional<int> cell = game.board().cell_at(at);
  if (!cell) return std::nullopt;
  return MoveSpelling{*cell};
}

std::optional<MoveSpelling> spelt_stack(const Game& game, std::string_view text) {
  if (!is_column_letter(game.rules(), text[0])) {
    const int stack = index_from(text);
    if (stack < 0 || stack >= game.board().stack_count()) return std::nullopt;
    return MoveSpelling{stack};
  }
  if (text.size() == 1) return MoveSpelling{text[0] - 'a'};
  const int level = index_from(text.substr(1));
  if (level < 0) return std::nullopt;
  return MoveSpelling{text[0] - 'a', level};
}

}  // namespace

bool is_column_letter(const Rules& rules, char letter) {
  return rules.dimensions() == 2 && letter >= 'a' && letter <= 'z' && letter - 'a' < rules.columns;
}

std::optional<MoveSpelling> spelling_of(const Game& game, std::string_view text) {
  std::string typed = keyword(text);
  const int mark = game.rules().wild && typed.ends_with('o') ? 1 : 0;
  if (game.rules().wild) {
    if (!typed.ends_with('x') && !typed.ends_with('o')) return std::nullopt;
    typed.pop_back();
    typed.erase(typed.find_last_not_of(" \t,") + 1);
  }
  if (typed.empty()) return std::nullopt;
  std::ranges::replace(typed, '\t', ' ');
  std::optional<MoveSpelling> spelling =
      game.rules().gravity ? spelt_stack(game, typed) : spelt_cell(game, typed);
  if (spelling) spelling->mark = mark;
  return spelling;
}

}  // namespace qubic
