#include "engine/rules/position_reader.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/rules/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kSeparators = " \t\r\n,;\"'()[]";
constexpr std::string_view kDigits = "0123456789";

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

// In a spreadsheet's row, a gap would give every later move to the other side.
void refuse_empty_cells(std::string_view moves, bool follows_position) {
  bool cell_is_empty = !follows_position;
  bool passed_gap = false;
  for (const char letter : moves) {
    if (letter == ',' || letter == ';') {
      passed_gap |= std::exchange(cell_is_empty, true);
    } else if (kSeparators.find(letter) == std::string_view::npos) {
      if (passed_gap)
        throw InputError("a move follows an empty cell, which would swap the colours");
      cell_is_empty = false;
    }
  }
}

// Each item is one move, or a move number with its dot.
std::vector<std::string> items_of(const Game& game, std::string_view list) {
  std::string text = keyword(list);
  if (text.find('(') == std::string::npos) std::ranges::replace(text, ')', '.');
  std::vector<std::string> items;
  int coordinates_due = 0;  // Of a move that is spelt "2,3,3".
  for (std::string_view word : words(text, kSeparators)) {
    if (word.find("e+") != std::string_view::npos)
      throw InputError("{} is not a move: a spreadsheet has rounded the moves as a number",
                       quote(word));
    if (word.ends_with(".0")) word.remove_suffix(2);  // A move that was stored as a real number.
    if (const std::size_t dot = word.find('.'); dot != std::string_view::npos) {
      if (dot > 0) items.emplace_back(word.substr(0, dot + 1));
      word.remove_prefix(std::min(word.find_first_not_of('.', dot), word.size()));
      if (word.empty()) continue;
    }
    const bool is_mark = game.rules().wild && (word == "x" || word == "o");
    if (!items.empty() && (is_mark || coordinates_due > 0)) {
      items.back().append(" ").append(word);
      coordinates_due = std::max(coordinates_due - 1, 0);
    } else if (runs_together(game, word)) {
      const std::size_t length = game.rules().wild ? 2 : 1;
      for (std::size_t at = 0; at < word.size(); at += length)
        items.emplace_back(word.substr(at, length));
    } else {
      items.emplace_back(word);
      if (!game.rules().gravity && is_number(word) &&
          word.size() <= (has_long_coordinates(game.rules()) ? 3 : 1))
        coordinates_due = game.rules().dimensions() - 1;
    }
  }
  return items;
}

// People count moves or pairs of moves, from the game's start or from the list's.
void check_move_number(const std::string& item, int first_ply, int ply) {
  const int played = ply - first_ply;
  const std::array counts{ply / 2, ply, played / 2, played, (played + first_ply % 2) / 2};
  if (std::ranges::none_of(counts,
                           [&](int count) { return item == fmt::format("{}.", count + 1); }))
    throw InputError("{} is neither a move nor the number of the move that is due", quote(item));
}

void play_items(History& history, std::string_view moves) {
  const int first_ply = history.position().ply();
  for (const std::string& item : items_of(history.game(), moves)) {
    if (item.ends_with('.')) {
      check_move_number(item, first_ply, history.position().ply());
    } else {
      history.play(parse_move(history.game(), history.position(), item));
    }
  }
}

}  // namespace

bool runs_together(const Game& game, std::string_view word) {
  const bool wild = game.rules().wild;
  return game.rules().gravity && game.board().stack_count() <= 9 && word.size() > (wild ? 2 : 1) &&
         word[0] != '0' && is_number(word.substr(0, 1)) && (wild || is_number(word));
}

std::size_t position_length(std::string_view text) {
  const std::size_t start = text.find_first_not_of(kSeparators);
  if (start == std::string_view::npos) return 0;
  const std::string_view cells = words(text.substr(start), kSeparators)[0];
  const bool has_cells =
      cells.find_first_of("xXoO") == 0 || cells.find('/') != std::string_view::npos ||
      (cells[0] == '.' && cells.find_first_of(kDigits) == std::string_view::npos);
  if (!has_cells) return 0;
  const std::string_view before_moves =
      text.substr(0, text.find_first_of(kDigits, start + cells.size()));
  return before_moves.find_last_not_of(kSeparators) + 1;
}

History read_history(const Game& game, std::string_view text) {
  const std::string plain = plain_spaces(text);
  const std::size_t length = position_length(plain);
  std::string position = plain.substr(0, length);
  std::ranges::replace_if(
      position, [](char letter) { return kSeparators.find(letter) != std::string_view::npos; },
      ' ');
  History history(game, length == 0 ? Position() : parse_position(game, position));
  const std::string_view moves = std::string_view(plain).substr(length);
  refuse_empty_cells(moves, length > 0);
  play_items(history, moves);
  return history;
}

void play_moves(History& history, std::string_view moves) {
  refuse_empty_cells(moves, false);
  play_items(history, moves);
}

MoveSet read_alternatives(const Game& game, const Position& position, std::string_view moves) {
  MoveSet alternatives;
  for (const std::string& item : items_of(game, moves))
    alternatives.insert(parse_move(game, position, item));
  return alternatives;
}

}  // namespace qubic
