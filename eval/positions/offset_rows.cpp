#include "eval/positions/offset_rows.h"

#include <algorithm>

#include "engine/notation/board_reader.h"
#include "engine/notation/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

bool can_have_offsets(const Rules& rules) {
  return rules.dimensions() == 2 && !rules.gravity && !rules.wild;
}

// An opening's words, each with its value if it is a number of one or two digits.
struct OffsetWord {
  std::string text;
  std::optional<int> number;
};

std::vector<OffsetWord> offset_words(std::string opening) {
  constexpr std::string_view kTypesetMinus = "−";
  for (std::size_t at = 0; (at = opening.find(kTypesetMinus)) != std::string::npos;)
    opening.replace(at, kTypesetMinus.size(), "-");
  std::vector<OffsetWord> all;
  for (std::string_view word : words(opening, std::string(kListSeparators) + '|')) {
    // Spreadsheets may write 2 as 2.0, and -2 as (2).
    const auto at = static_cast<std::size_t>(word.data() - opening.data());
    const bool is_in_brackets =
        at > 0 && opening[at - 1] == '(' && opening[at + word.size()] == ')';
    if (word.size() > 2 && word.ends_with(".0")) word.remove_suffix(2);
    OffsetWord& next = all.emplace_back(OffsetWord{std::string(word)});
    const std::string_view digits = word.substr(word[0] == '-' || word[0] == '+' ? 1 : 0);
    if (is_digits(digits) && digits.size() <= 2)
      next.number = (is_in_brackets && digits == word ? -1 : 1) * std::stoi(next.text);
  }
  return all;
}

std::string moves_from_offsets(const Game& game, const std::string& opening) {
  const Board& board = game.board();
  if (!can_have_offsets(game.rules()))
    throw InputError("offsets need a flat board without gravity or wild");
  const std::vector<OffsetWord> all = offset_words(opening);
  for (const OffsetWord& word : all) {
    if (!word.number) {
      throw InputError(
          "{} is not an offset. This file is read as offsets from the centre, such as 0,0, 1,-1, "
          "and cannot also hold other forms",
          quote(word.text));
    }
  }
  if (all.size() % 2 != 0)
    throw InputError("offsets come in pairs, but this row has {}",
                     counted(std::ssize(all), "number"));
  std::string moves;
  for (std::size_t i = 0; i < all.size(); i += 2) {
    const int across = *all[i].number;
    const int down = *all[i + 1].number;
    const std::optional<int> cell =
        board.cell_at({0, 0, board.rows() / 2 + down, board.columns() / 2 + across});
    if (!cell) {
      throw InputError("the offset {},{} from the centre is off this {}x{} board", across, down,
                       board.columns(), board.rows());
    }
    moves += format_cell(game, *cell) + ' ';
  }
  return moves;
}

bool must_be_offsets(const Game& game, const std::vector<TextRow>& rows, std::string_view file_name,
                     const RowCutter& cut) {
  if (!can_have_offsets(game.rules()) || rows.empty()) return false;
  const int farthest = (game.rules().longest_side() - 1) / 2;
  bool could_be = true;
  for (const TextRow& row : rows) {
    const std::vector<OffsetWord> all = with_origin(fmt::format("{}:{}", file_name, row.line),
                                                    [&] { return offset_words(cut(row).start); });
    const bool starts_with_a_pair = all.size() >= 2 && all[0].number && all[1].number;
    for (const auto& [text, number] : all) {
      if (starts_with_a_pair && number && *number <= 0) return true;
      could_be = could_be && all.size() % 2 == 0 && number && *number <= farthest;
    }
  }
  // Files for smaller boards have always been read as rows and columns.
  if (!could_be || !game.rules().is_large()) return false;
  throw InputError(
      "{}:{}: these numbers can be read two ways: as offsets from the centre, or as rows and "
      "columns. For offsets, put 'offsets:' before the file's name. For rows and columns, write "
      "each move as 3-4 or in letters",
      file_name, rows[0].line);
}

}  // namespace

std::optional<RowCutter> cut_as_offsets(const Game& game, const std::vector<TextRow>& rows,
                                        std::string_view file_name, const RowCutter& cut,
                                        bool is_asked_for) {
  if (!is_asked_for && !must_be_offsets(game, rows, file_name, cut)) return std::nullopt;
  return [&game, cut](const TextRow& row) {
    RowFields fields = cut(row);
    fields.start = moves_from_offsets(game, fields.start);
    return fields;
  };
}

}  // namespace qubic
