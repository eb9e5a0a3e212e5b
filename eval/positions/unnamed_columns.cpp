#include "eval/positions/unnamed_columns.h"

#include <algorithm>

#include "engine/notation/board_reader.h"
#include "engine/notation/move_list.h"
#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// A row's board, if it starts with one, and the cells after that. Those hold moves, so the first is
// empty where the board has a cell to itself.
struct Shape {
  std::string board;
  std::vector<std::string> cells;

  std::string start() const { return std::string(trim(board + ' ' + cells[0])); }
  std::string rest() const {
    std::string text;
    for (const std::string& cell : std::span(cells).subspan(1)) text += cell + ' ';
    return std::string(trim(text));
  }
};

// Whether a comma joins the numbers of one move, as in "2,3,3", and so separates no cells.
bool has_comma_in_a_move(const Game& game, std::string_view moves) {
  const std::vector<std::string_view> before = words(moves.substr(0, moves.find(',')), " ([\"");
  return !game.rules().gravity && !before.empty() && is_digits(before.back()) &&
         (before.back().size() == 1 || has_long_coordinates(game.rules()));
}

Shape shape_of(const Game& game, const TextRow& row) {
  std::string text = lower_case(row.text);
  if (trim(text).starts_with('|')) text.erase(0, text.find('|') + 1);
  Shape shape{text.substr(0, board_length(game, text))};
  std::size_t length = shape.board.size();
  if (std::ranges::count(shape.board, '"') % 2 == 1) text.insert(length, "\"");  // Still open.
  const std::string moves =
      (length > 0 ? "." : "") + text.substr(length);  // The dot holds its cell.
  char separator = separator_in(moves);
  if (separator == ',' && has_comma_in_a_move(game, moves.substr(length > 0 ? 2 : 0)))
    separator = 0;
  shape.cells = cells_of(separator == 0 ? trim(moves) : moves, separator);
  if (shape.cells.empty()) shape.cells.emplace_back();
  if (length > 0) shape.cells[0] = std::string(trim(shape.cells[0].substr(1)));
  std::erase(shape.board, '"');
  return shape;
}

// Pascal Pons' rows: moves whose digits run together, and a number.
std::optional<RowFields> as_scored_row(const Game& game, const TextRow& row) {
  const std::vector<std::string_view> parts = words(row.text, " \t,;|\"");
  if (!has_scored_files(game) || parts.size() != 2 || !is_digits(parts[0])) return std::nullopt;
  const std::optional<Outcome> value = value_of_score(game, parts[1]);
  if (!value) return std::nullopt;
  return RowFields{.start = std::string(parts[0]), .value = value};
}

// A number that cannot be a move shows that the numbers are scores. In a cell of its own, where a
// best move might stand mistyped, only a minus sign does.
bool is_scored_file(const Game& game, std::span<const TextRow> rows) {
  const auto has_run = [&](const TextRow& row) {
    const std::optional<RowFields> fields = as_scored_row(game, row);
    return fields && runs_together(game, fields->start);
  };
  const auto shows_a_score = [&](const TextRow& row) {
    const std::optional<RowFields> fields = as_scored_row(game, row);
    return fields && (fields->value == Outcome::kLoss ||
                      (separator_in(row.text) == 0 && count_moves(game, row.text) == 0));
  };
  return std::ranges::any_of(rows, has_run) && std::ranges::any_of(rows, shows_a_score);
}

[[noreturn]] void refuse_two_readings(std::string_view start, std::string_view rest) {
  throw InputError(
      "this row can be read two ways: all its moves are played, or {} lists the best moves after "
      "{}. Start the file with the header 'moves' for the first. For the second, start it with "
      "'position,best' and put a comma before the best moves",
      quote(trim(rest)), quote(trim(start)));
}

// Whether the first cells count the rows, from 0 or 1, beside cells of several moves.
bool looks_numbered(const Game& game, std::span<const TextRow> rows) {
  const std::size_t first = shape_of(game, rows[0]).cells[0] == "0" ? 0 : 1;
  bool has_lists = false;
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const Shape shape = shape_of(game, rows[index]);
    if (shape.cells.size() < 2 || shape.start() != std::to_string(first + index)) return false;
    has_lists |= count_moves(game, shape.cells[1]) > 1;
  }
  return rows.size() > 1 && has_lists;
}

class UnnamedColumns {
 public:
  UnnamedColumns(const Game& game, std::span<const TextRow> rows, RowUse use)
      : game_(&game), use_(use) {
    for (const TextRow& row : rows) {
      const Shape shape = shape_of(game, row);
      has_wide_rows_ |= shape.cells.size() > 2;
      has_boards_ |= !shape.board.empty();
      for (const std::string& cell : shape.cells) has_lists_ |= count_moves(game, cell) > 1;
      if (shape.cells.size() > 1)
        has_spaced_starts_ |=
            count_moves(game, shape.cells[0]) > 1 && !runs_together(game, shape.cells[0]);
    }
  }

  RowFields operator()(const TextRow& row) const {
    const Shape shape = shape_of(*game_, row);
    if (shape.cells.size() == 1) return one_cell(row, shape);
    if (shape.board.empty() && shape.cells[0].empty() && has_lists_ && !has_wide_rows_ &&
        use_ != RowUse::kOpening)
      throw InputError("this row has no position; write 'startpos' for the empty board");
    if (row.text.find('[') != std::string::npos && row.text.find('"') != std::string::npos &&
        std::ranges::any_of(
            shape.cells, [&](const std::string& cell) { return count_moves(*game_, cell) > 1; })) {
      throw InputError(
          "this list can be read two ways: as several positions, or as the moves of one. Write "
          "each "
          "position on a line of its own, without brackets");
    }
    if (is_one_game(row, shape)) return {as_one_list(row)};
    for (const std::string& cell : std::span(shape.cells).subspan(1)) {
      if (!cell.empty() && count_moves(*game_, cell) == 0 && has_wide_rows_) {
        throw InputError(
            "{} is not a move. If its column holds something else, name the columns in "
            "a header, such as 'position,best,note'",
            quote(cell));
      }
    }
    if (!lists_best_moves(row, shape)) refuse_two_readings(shape.start(), shape.rest());
    return {shape.start(), shape.rest()};
  }

 private:
  // Every separator becomes one that shows an empty cell.
  static std::string as_one_list(const TextRow& row) {
    std::string list(trim(row.text).starts_with('|') ? trim(row.text).substr(1) : row.text);
    std::ranges::replace_if(list, [](char letter) { return letter == '\t' || letter == '|'; }, ';');
    return list;
  }

  static bool has_move_number(std::string_view moves) {
    return moves.find(". ") != std::string_view::npos;
  }

  // One move to a cell, or moves that are numbered. Two such cells are also a position and its best
  // move, which is what they must be to be graded.
  bool is_one_game(const TextRow& row, const Shape& shape) const {
    if (shape.board.empty() && shape.cells[0].empty()) return true;  // It is refused as such.
    if (has_move_number(shape.rest()) || row.text.find('[') != std::string::npos) return true;
    if (has_lists_) return false;
    if (use_ == RowUse::kOpening) return has_wide_rows_ || !has_boards_;
    return has_wide_rows_ && !has_boards_;
  }

  // Two cells, as qubic writes them and as a spreadsheet saves those.
  bool lists_best_moves(const TextRow& row, const Shape& shape) const {
    if (use_ == RowUse::kBook) return true;
    if (has_wide_rows_) return false;
    if (!has_spaced_starts_ && (has_boards_ || has_lists_)) return true;
    if (use_ == RowUse::kOpening) return false;
    const char separator = separator_in(row.text);
    const bool reads_as_prose = row.text.find(std::string{separator, ' '}) != std::string::npos;
    return separator == '\t' || ((has_lists_ || !shape.board.empty()) && !reads_as_prose);
  }

  // All its moves are played, unless it looks as if an editor had turned a TAB into spaces.
  RowFields one_cell(const TextRow& row, const Shape& shape) const {
    const std::string& moves = shape.cells[0];
    if (use_ == RowUse::kBook && !shape.board.empty()) return {shape.board, moves};
    if (count_moves(*game_, moves) == 0 || has_move_number(moves)) return {shape.start()};
    const std::vector<std::string_view> parts = words(moves);
    const auto is_run = [&](std::string_view word) { return runs_together(*game_, word); };
    if (parts.size() > 1 && std::ranges::count_if(parts, is_run) == 1) {
      if (as_scored_row(*game_, row) && is_run(parts[0])) {
        throw InputError(
            "{} can be read two ways: as a last move, or as the position's score. Start the file "
            "with the header 'moves' for the first, or 'moves score' for the second",
            quote(parts[1]));
      }
      refuse_two_readings(parts[0], moves.substr(parts[0].size()));
    }
    const bool has_gap = row.text.find("  " + moves) != std::string::npos;
    if (!shape.board.empty() && (use_ == RowUse::kTest || has_gap))
      refuse_two_readings(shape.board, moves);
    if (const std::size_t gap = moves.find("  "); use_ == RowUse::kTest && gap != std::string::npos)
      refuse_two_readings(moves.substr(0, gap), moves.substr(gap));
    return {shape.start()};
  }

  const Game* game_;
  RowUse use_;
  bool has_wide_rows_ = false;  // Of more than two cells.
  bool has_boards_ = false;
  bool has_lists_ = false;          // A cell of several moves.
  bool has_spaced_starts_ = false;  // A first cell of moves set apart, with another cell after it.
};

}  // namespace

RowCutter cut_as_scored(const Game& game) {
  return [&game](const TextRow& row) {
    const std::optional<RowFields> fields = as_scored_row(game, row);
    if (!fields) throw InputError("expected moves and a score, as in the other rows: 4453 -2");
    return *fields;
  };
}

RowCutter cut_by_shape(const Game& game, std::span<const TextRow> rows, RowUse use) {
  if (is_scored_file(game, rows)) return cut_as_scored(game);
  if (rows.empty() || !looks_numbered(game, rows)) return UnnamedColumns(game, rows, use);
  return [](const TextRow&) -> RowFields {
    throw InputError(
        "the first column can be read two ways: as the rows' numbers, or as moves. Start the file "
        "with a header, such as 'id,moves' for the first or 'position,best' for the second");
  };
}

}  // namespace qubic
