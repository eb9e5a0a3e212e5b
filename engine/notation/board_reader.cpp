#include "engine/notation/board_reader.h"

#include <algorithm>

#include "engine/notation/move_spelling.h"
#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

bool is_only_cells(std::string_view word) {
  return word.find_first_not_of("xo./") == std::string_view::npos;
}

bool is_side(std::string_view word) { return word == "x" || word == "o"; }

int cells_in(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(
      text, [](char letter) { return letter == 'x' || letter == 'o' || letter == '.'; }));
}

// A damaged board counts too, so that the complaint is about a board and not about a move.
bool starts_a_board(const Game& game, std::string_view word, std::string_view text) {
  if (word.find('/') != std::string_view::npos) return cells_in(word) > 0;
  const bool has_digits = word.find_first_of("123456789") != std::string_view::npos;
  if (word[0] == '.') return !has_digits;
  if (word[0] != 'x' && word[0] != 'o') return false;
  // On a wide board, these letters are columns too.
  return !is_column_letter(game.rules(), word[0]) ||
         (!has_digits && cells_in(text) >= game.board().cell_count());
}

// The runs of cells between separators and slashes.
std::vector<std::string_view> groups_in(std::string_view text) {
  return words(text, std::string(kListSeparators) + '/');
}

void refuse_layers_side_by_side(const Board& board, std::string_view text) {
  const std::vector<std::string_view> lines = words(text, "\r\n");
  const bool row_of_every_layer = cells_in(lines[0]) == board.layers() * board.columns();
  if (board.layers() == 1 || board.rows() == 1 || !row_of_every_layer) return;
  if (groups_in(lines[0]).size() == 1 && board.layers() == board.rows()) return;
  throw InputError(
      "this board can be read two ways: each line is a layer, or the layers stand side by side. "
      "Write each layer without gaps, or each row on a line of its own");
}

}  // namespace

std::size_t board_length(const Game& game, std::string_view text) {
  const std::vector<std::string_view> pieces = words(text, kListSeparators);
  if (pieces.empty() || !starts_a_board(game, pieces[0], text)) return 0;
  std::size_t last = 0;
  const auto next_is = [&](auto kind) {
    return last + 1 < pieces.size() && kind(pieces[last + 1]);
  };
  for (int cells = cells_in(pieces[0]);
       cells < game.board().cell_count() && next_is(is_only_cells);)
    cells += cells_in(pieces[++last]);
  if (next_is(is_side)) ++last;
  return static_cast<std::size_t>(pieces[last].data() - text.data()) + pieces[last].size();
}

bool is_unfinished_board(const Game& game, std::string_view text) {
  const int cells = cells_in(text);
  return cells > 0 && cells < game.board().cell_count() && cells % game.board().columns() == 0 &&
         std::ranges::all_of(words(text, kListSeparators), is_only_cells) &&
         board_length(game, text) > 0;
}

Position read_board(const Game& game, std::string_view text) {
  const Board& board = game.board();
  std::vector<std::string_view> pieces = words(text, kListSeparators);
  std::string_view side;
  const bool is_last_cell = pieces[0].size() == 1 && cells_in(text) == board.cell_count();
  if (pieces.size() > 1 && is_side(pieces.back()) && !is_last_cell) {
    side = pieces.back();
    pieces.pop_back();
    text = text.substr(0, static_cast<std::size_t>(side.data() - text.data()));
  }
  if (pieces.size() == 1) return parse_position(game, fmt::format("{} {}", pieces[0], side));

  refuse_layers_side_by_side(board, text);
  const std::vector<std::string_view> groups = groups_in(text);
  std::string cells;
  for (const std::string_view group : groups) {
    if (group.size() != groups[0].size()) {
      throw InputError("the parts of this board differ in length: {} and {}", quote(groups[0]),
                       quote(group));
    }
    cells += group;
  }
  const int group_size = static_cast<int>(groups[0].size());
  const int layer_size = board.rows() * board.columns();
  if (std::ssize(cells) != board.cell_count() ||
      (group_size != 1 && group_size != board.columns() && group_size != layer_size)) {
    throw InputError("this board has {} of {}, but {} has {} in rows of {}",
                     counted(std::ssize(groups), "part"), counted(group_size, "cell"), game.name(),
                     counted(board.cell_count(), "cell"), board.columns());
  }
  for (int at = board.cell_count() - layer_size; at > 0; at -= layer_size) cells.insert(at, "/");
  return parse_position(game, fmt::format("{} {}", cells, side));
}

}  // namespace qubic
