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

std::vector<std::string_view> numbers_of(const TextRow& row) {
  return words(row.text, std::string(kListSeparators) + '|');
}

bool is_signed_number(std::string_view word) {
  return is_digits(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
}

// Titles and a header start with something else than a number.
std::span<const TextRow> after_titles(const std::vector<TextRow>& rows) {
  return {std::ranges::find_if(rows,
                               [](const TextRow& row) {
                                 const std::vector<std::string_view> all = numbers_of(row);
                                 return !all.empty() && is_signed_number(all[0]);
                               }),
          rows.end()};
}

RowFields fields_from_offsets(const Game& game, const TextRow& row) {
  const Board& board = game.board();
  if (!can_have_offsets(game.rules()))
    throw InputError("offsets need a flat board without gravity or wild");
  const std::vector<std::string_view> numbers = numbers_of(row);
  if (numbers.size() % 2 != 0)
    throw InputError("offsets come in pairs, but this row has {}",
                     counted(std::ssize(numbers), "number"));
  RowFields fields;
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    const auto from_centre = [&](std::string_view offset, int side) {
      return side / 2 + static_cast<int>(parse_integer(offset, -kMaxCells, kMaxCells));
    };
    const std::optional<int> cell = board.cell_at({0, 0, from_centre(numbers[i + 1], board.rows()),
                                                   from_centre(numbers[i], board.columns())});
    if (!cell) {
      throw InputError("the offset {},{} from the centre is off this {}x{} board", numbers[i],
                       numbers[i + 1], board.columns(), board.rows());
    }
    fields.start += format_cell(game, *cell) + ' ';
  }
  return fields;
}

}  // namespace

bool must_be_offsets(const Game& game, const std::vector<TextRow>& rows,
                     std::string_view file_name) {
  const std::span<const TextRow> data = after_titles(rows);
  if (!can_have_offsets(game.rules()) || data.empty()) return false;
  bool has_sign_or_zero = false;
  bool all_fit = true;
  for (const TextRow& row : data) {
    const std::vector<std::string_view> numbers = numbers_of(row);
    const auto is_short = [](std::string_view word) {
      return is_signed_number(word) && word.size() <= (is_digits(word) ? 2U : 3U);
    };
    if (!std::ranges::all_of(numbers, is_short)) continue;
    const bool is_pairs = numbers.size() % 2 == 0;
    all_fit = all_fit && is_pairs;
    for (const std::string_view word : numbers) {
      const int number = std::stoi(std::string(word));
      has_sign_or_zero = has_sign_or_zero || (is_pairs && number <= 0);
      all_fit = all_fit && number <= (game.rules().longest_side() - 1) / 2;
    }
  }
  const bool starts_with_pairs = std::ranges::all_of(numbers_of(data[0]), is_signed_number);
  if (!starts_with_pairs) return false;
  // Files for smaller boards have always been read as rows and columns.
  if (!has_sign_or_zero && all_fit && game.rules().is_large()) {
    throw InputError(
        "{}:{}: these numbers can be read two ways: as offsets from the centre, or as rows and "
        "columns. For offsets, put 'offsets:' before the file's name. For rows and columns, write "
        "each move as 3-4 or in letters",
        file_name, data[0].line);
  }
  return has_sign_or_zero;
}

RowCutter cut_as_offsets(const Game& game, std::vector<TextRow>& rows) {
  rows.erase(rows.begin(), rows.end() - std::ssize(after_titles(rows)));
  return [&game](const TextRow& row) { return fields_from_offsets(game, row); };
}

}  // namespace qubic
