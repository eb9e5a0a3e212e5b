#include "eval/positions/named_columns.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "engine/notation/move_list.h"
#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// The first three make up the position, in this order.
enum class Role : std::uint8_t {
  kPosition,
  kMoves,
  kOneMove,
  kBest,
  kValue,
  kScore,
  kNote,
  kUnknown
};

struct Column {
  std::string name;
  std::size_t index = 0;
  Role role = Role::kUnknown;
  int turn = 0;  // Of kOneMove.

  std::string_view cell_in(const std::vector<std::string>& cells) const {
    return index < cells.size() ? std::string_view(cells[index]) : "";
  }
};

bool is_among(std::string_view word, std::string_view names) {
  return std::ranges::count(words(names), word) > 0;
}

// "Best_Move (X)" gives "bestmove".
std::string letters_and_digits_of(std::string_view name) {
  std::string plain = lower_case(name.substr(0, name.find_first_of("([")));
  std::erase_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return plain;
}

// Orders "move0", "ply1" and "secondmove" by their numbers, from 1. Other names give 0.
int turn_named(std::string_view name) {
  const std::size_t digits = std::min(name.find_first_of("0123456789"), name.size());
  const std::string_view number = name.substr(digits);
  if (is_among(name.substr(0, digits), "move ply turn") && is_digits(number) && number.size() <= 3)
    return std::stoi(std::string(number)) + 1;
  if (name.ends_with("move")) name.remove_suffix(4);
  const std::vector<std::string_view> ordinals = words("first second third fourth fifth sixth");
  const auto found = std::ranges::find(ordinals, name);
  return found == ordinals.end() ? 0 : static_cast<int>(found - ordinals.begin()) + 2;
}

Role role_named(std::string_view name) {
  if (is_among(name, "position positions pos board fen start opening openings"))
    return Role::kPosition;
  if (is_among(name, "moves movelist movessofar movesplayed played sequence history"))
    return Role::kMoves;
  if (turn_named(name) > 0) return Role::kOneMove;
  if (name == "value") return Role::kValue;
  if (name == "score") return Role::kScore;
  if (name.empty() || is_among(name,
                               "note notes comment comments name id index number no row "
                               "unnamed0 ply plies depth count games result eval rating"))
    return Role::kNote;
  for (const std::string_view ending : {"moves", "move", "s"}) {
    if (name.ends_with(ending)) name.remove_suffix(ending.size());
  }
  return is_among(name, "best winning win good correct optimal solution answer") ? Role::kBest
                                                                                 : Role::kUnknown;
}

// In the order of their roles.
std::vector<Column> columns_of(const TextRow& header) {
  std::vector<Column> columns;
  for (const std::string& name : cells_of(header.text, separator_in(header.text))) {
    const std::string plain = letters_and_digits_of(name);
    columns.push_back({name, columns.size(), role_named(plain), turn_named(plain)});
  }
  // Beside the best moves, a first column can only be the position, whatever it is called.
  if (columns.size() == 2 && columns[0].role == Role::kUnknown && columns[1].role == Role::kBest)
    columns[0].role = Role::kPosition;
  std::ranges::stable_sort(
      columns, {}, [](const Column& column) { return std::pair(column.role, column.turn); });
  return columns;
}

class NamedColumns {
 public:
  NamedColumns(const Game& game, const TextRow& header)
      : game_(&game), separator_(separator_in(header.text)), columns_(columns_of(header)) {}

  void check(std::span<const TextRow> rows, RowUse use) {
    for (Column& column : columns_) {
      // Beside a column of moves, "opening" may hold the opening's name.
      if (letters_and_digits_of(column.name).starts_with("opening") && has(Role::kMoves) &&
          std::ranges::none_of(rows, [&](const TextRow& row) { return has_notation(column, row); }))
        column.role = Role::kNote;
      if (column.role == Role::kUnknown && holds_only_moves(column, rows)) refuse_unknown(column);
    }
    const auto twice =
        std::ranges::adjacent_find(columns_, [](const Column& one, const Column& next) {
          return one.role == next.role && one.turn == next.turn && one.role <= Role::kOneMove;
        });
    if (twice != columns_.end())
      throw InputError("the columns {} and {} say the same", quote(twice[0].name),
                       quote(twice[1].name));
    if (use != RowUse::kOpening && has(Role::kPosition) && has(Role::kMoves) && !has(Role::kBest)) {
      throw InputError(
          "the column {} can be read two ways: as moves played from the position, or as its best "
          "moves. Name it 'best', or add an empty column of that name",
          quote(columns_[1].name));
    }
  }

  RowFields operator()(const TextRow& row) const {
    const std::vector<std::string> cells = cells_of(row.text, separator_);
    if (cells.size() > columns_.size()) {
      throw InputError("this row has {}, but the header names {}",
                       counted(std::ssize(cells), "cell"), columns_.size());
    }
    RowFields fields;
    std::vector<std::string_view> start;
    for (const Column& column : columns_) {
      const std::string_view cell = column.cell_in(cells);
      const std::optional<Outcome> value = value_in(column, cell);
      if (value) {
        fields.value = value;
      } else if (column.role == Role::kBest) {
        fields.best.append(" ").append(cell);
      } else if (column.role > Role::kBest) {
        fields.has_notes |= !cell.empty();
      } else if (!cell.empty() || column.role == Role::kOneMove) {
        start.push_back(cell);
      }
    }
    if (std::ranges::all_of(start, &std::string_view::empty))
      throw InputError("this row has no position; write 'startpos' for the empty board");
    fields.start = fmt::format("{}", fmt::join(start, ";"));
    return fields;
  }

 private:
  bool has(Role role) const { return std::ranges::count(columns_, role, &Column::role) > 0; }

  bool has_notation(const Column& column, const TextRow& row) const {
    const std::string cell(column.cell_in(cells_of(row.text, separator_)));
    return count_moves(*game_, cell) > 0 || cell.find("..") != std::string::npos;
  }

  bool holds_only_moves(const Column& column, std::span<const TextRow> rows) const {
    bool holds_any = false;
    for (const TextRow& row : rows) {
      if (column.cell_in(cells_of(row.text, separator_)).empty()) continue;
      if (!has_notation(column, row)) return false;
      holds_any = true;
    }
    return holds_any;
  }

  [[noreturn]] static void refuse_unknown(const Column& column) {
    throw InputError(
        "the column {} can be read two ways: as moves that are played, or as the best moves. Name "
        "it 'moves' or 'best', or 'note' to have it ignored",
        quote(column.name));
  }

  // Any other kind of value is only a note, since we cannot know whose it is, or its scale.
  std::optional<Outcome> value_in(const Column& column, std::string_view cell) const {
    if (column.role == Role::kScore && has_scored_files(*game_))
      return value_of_score(*game_, cell);
    for (const Outcome value : {Outcome::kWin, Outcome::kDraw, Outcome::kLoss}) {
      if (column.role == Role::kValue && keyword(cell) == format_value(value)) return value;
    }
    return std::nullopt;
  }

  const Game* game_;
  char separator_;
  std::vector<Column> columns_;
};

}  // namespace

bool is_header(const Game& game, const TextRow& row) {
  const std::vector<Column> columns = columns_of(row);
  // Alone, "Openings" or "Positions" is a title, and says nothing of what follows.
  if (columns.size() < 2) return columns.size() == 1 && columns[0].role == Role::kMoves;
  return columns[0].role <= Role::kOneMove &&
         std::ranges::none_of(columns, [&](const Column& column) {
           return column.role == Role::kUnknown && is_digits(column.name) &&
                  count_moves(game, column.name) > 0;
         });
}

RowCutter cut_by_header(const Game& game, const TextRow& header, std::span<const TextRow> rows,
                        RowUse use) {
  if (separator_in(header.text) == 0) return [](const TextRow& row) { return RowFields{row.text}; };
  NamedColumns columns(game, header);
  columns.check(rows, use);
  return columns;
}

}  // namespace qubic
