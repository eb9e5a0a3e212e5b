#include "engine/notation/move_list.h"

#include <algorithm>
#include <optional>

#include "engine/notation/board_reader.h"
#include "engine/notation/move_spelling.h"
#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// The word's moves if they run together, and else the word itself.
std::vector<std::string_view> moves_of_word(const Game& game, std::string_view word) {
  const bool in_letters = is_column_letter(game.rules(), word[0]);
  const bool in_digits = game.rules().gravity && game.board().stack_count() <= 9 &&
                         word[0] != '0' && (game.rules().wild || is_digits(word)) &&
                         is_digits(word.substr(0, 1));
  if (!in_letters && !in_digits) return {word};
  std::vector<std::string_view> moves;
  for (std::string_view rest = word; !rest.empty(); rest.remove_prefix(moves.back().size())) {
    if (in_letters && !is_column_letter(game.rules(), rest[0])) return {word};
    const std::size_t length =
        in_letters ? std::min(rest.find_first_not_of("0123456789", 1), rest.size()) : 1;
    moves.push_back(rest.substr(0, length + (game.rules().wild ? 1 : 0)));
  }
  return moves;
}

void refuse_formatted_number(const Game& game, std::string_view word) {
  if (word.find("e+") != std::string_view::npos)
    throw InputError("{} is not a move: a spreadsheet has rounded the moves as a number",
                     quote(word));
  const std::vector<std::string_view> parts = split(word, '.');
  if (parts.size() == 2 && is_digits(parts[0]) && parts[1].size() == 3 && is_digits(parts[1]) &&
      runs_together(game, parts[1])) {
    throw InputError(
        "{0} can be read two ways: as the moves {1}{2}, or as move number {1} and the moves {2}. "
        "Leave out the dot, or put a space after it",
        quote(word), parts[0], parts[1]);
  }
}

// Takes a list's words in turn, and joins those that spell one move: "2,3,3" or "23 o".
class ItemCollector {
 public:
  ItemCollector(const Game& game, std::string_view list) : game_(game), list_(list) {}

  // `gap` is what stands between the word and the one before.
  void take(std::string_view gap, std::string_view word) {
    refuse_formatted_number(game_, word);
    if (word.size() > 2 && word.ends_with(".0")) word.remove_suffix(2);  // Stored as a real number.
    word = after_move_number(word);
    if (word.empty()) return;
    if (coordinates_due_ > 0) {
      require_the_same_joiner(gap);
      items_.back().append(" ").append(word);
      --coordinates_due_;
    } else if (game_.rules().wild && !items_.empty() && (word == "x" || word == "o")) {
      items_.back().append(" ").append(word);
    } else {
      is_in_brackets_ = gap.ends_with('(') || gap.ends_with('[');
      start_move(word);
    }
  }

  std::vector<std::string> items() && { return std::move(items_); }

 private:
  // Takes "1." or "1..." off the front of a word.
  std::string_view after_move_number(std::string_view word) {
    const std::size_t dot = word.find('.');
    if (dot == std::string_view::npos || coordinates_due_ > 0) return word;
    if (dot > 0) items_.emplace_back(word.substr(0, dot + 1));
    if (items_.empty() || !items_.back().ends_with('.')) return word;
    return word.substr(std::min(word.find_first_not_of('.', dot), word.size()));
  }

  void start_move(std::string_view word) {
    const Rules& rules = game_.rules();
    if (rules.gravity && is_digits(word) && !items_.empty() && items_.back().size() == 1 &&
        is_column_letter(rules, items_.back()[0])) {
      throw InputError("'{0} {1}' can be read two ways: as the move {0}{1}, or as two moves",
                       items_.back(), word);
    }
    for (const std::string_view move : moves_of_word(game_, word)) items_.emplace_back(move);
    if (!rules.gravity && is_digits(word) && word.size() <= (has_long_coordinates(rules) ? 3 : 1))
      coordinates_due_ = rules.dimensions() - 1;
  }

  // Otherwise pairs would pass for triples: "1,1 1,2 2,2" is not 111 and 222.
  void require_the_same_joiner(std::string_view gap) {
    std::string joiner(trim(gap).empty() ? " " : gap);
    std::erase_if(joiner, [](char letter) { return letter == '"' || letter == '\''; });
    if (!joiner_ && !is_in_brackets_) joiner_ = joiner;
    if ((joiner != joiner_ && !is_in_brackets_) ||
        joiner.find_first_of("()[]") != std::string::npos) {
      throw InputError("{} is not a list of moves: each needs {} numbers, all joined in one way",
                       quote(list_), game_.rules().dimensions());
    }
  }

  const Game& game_;
  std::string_view list_;
  std::vector<std::string> items_;
  int coordinates_due_ = 0;
  bool is_in_brackets_ = false;  // Then the move's end is marked, and any joiner will do.
  std::optional<std::string> joiner_;
};

}  // namespace

std::vector<std::string> items_of(const Game& game, std::string_view list) {
  std::string text = keyword(list);
  if (text.find('(') == std::string::npos) std::ranges::replace(text, ')', '.');  // "1) 111"
  ItemCollector collector(game, trim(list));
  const char* gap = text.data();
  for (const std::string_view word : words(text, kListSeparators)) {
    collector.take({gap, std::to_address(word.begin())}, word);
    gap = word.data() + word.size();
  }
  return std::move(collector).items();
}

int count_moves(const Game& game, std::string_view list) {
  try {
    int moves = 0;
    for (const std::string& item : items_of(game, list)) {
      if (item.ends_with('.') && is_digits(item.substr(0, item.size() - 1))) continue;
      if (!spelling_of(game, item)) return 0;
      ++moves;
    }
    return moves;
  } catch (const InputError&) {
    return 0;
  }
}

bool runs_together(const Game& game, std::string_view word) {
  return !word.empty() && moves_of_word(game, word).size() > 1;
}

}  // namespace qubic
