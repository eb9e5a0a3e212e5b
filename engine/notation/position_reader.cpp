#include "engine/notation/position_reader.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "engine/notation/board_reader.h"
#include "engine/notation/move_list.h"
#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// In a spreadsheet's row, a gap would give every later move to the other side.
void refuse_empty_cells(std::string_view moves, bool follows_position) {
  bool cell_is_empty = !follows_position;
  bool passed_gap = false;
  for (const char letter : moves) {
    if (letter == ',' || letter == ';') {
      passed_gap |= std::exchange(cell_is_empty, true);
    } else if (kListSeparators.find(letter) == std::string_view::npos) {
      if (passed_gap)
        throw InputError("a move follows an empty cell, which would swap the colours");
      cell_is_empty = false;
    }
  }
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
    if (item.size() > 1 && item.ends_with('.')) {
      check_move_number(item, first_ply, history.position().ply());
    } else {
      history.play(parse_move(history.game(), history.position(), item));
    }
  }
}

// Takes `word` off the front of the text, if it stands there.
bool take_keyword(std::string_view& text, std::string_view word) {
  const std::vector<std::string_view> all = words(text, kListSeparators);
  if (all.empty() || all[0] != word) return false;
  text.remove_prefix(text.find(word) + word.size());
  return true;
}

}  // namespace

History read_history(const Game& game, std::string_view text) {
  const std::string typed = lower_case(plain_spaces(text));
  std::string_view rest = typed;
  take_keyword(rest, "position");
  const bool from_the_start = take_keyword(rest, "startpos");
  const bool needs_board = !from_the_start && take_keyword(rest, "fen");
  const std::size_t length = from_the_start ? 0 : board_length(game, rest);
  if (length == 0 && !from_the_start && rest.size() < typed.size())
    throw InputError("a board must follow '{}'", needs_board ? "fen" : "position");
  History history(game, length == 0 ? Position() : read_board(game, rest.substr(0, length)));
  rest.remove_prefix(length);
  take_keyword(rest, "moves");
  refuse_empty_cells(rest, rest.size() < typed.size());
  play_items(history, rest);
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
