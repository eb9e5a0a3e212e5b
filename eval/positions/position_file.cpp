#include "eval/positions/position_file.h"

#include <algorithm>
#include <cctype>

#include "engine/notation/board_reader.h"
#include "engine/notation/move_list.h"
#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "eval/positions/named_columns.h"
#include "eval/positions/offset_rows.h"
#include "eval/positions/unnamed_columns.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

// Titles and a header stand among the first rows.
constexpr std::size_t kMostRowsOfHeading = 20;

std::vector<std::string_view> words_of_row(std::string_view row) {
  return words(row, std::string(kListSeparators) + '|');
}

bool is_letters(std::string_view word) {
  return std::ranges::all_of(
      word, [](unsigned char letter) { return std::isalpha(letter) != 0 || letter > 127; });
}

// A row of prose. A damaged row of data must never pass for one, since it would be dropped.
bool is_title(const Game& game, const TextRow& row) {
  const std::string text = lower_case(row.text);
  const auto is_data = [&](std::string_view piece) {
    return count_moves(game, piece) > 0 || piece.find("..") != std::string_view::npos ||
           piece == "startpos" || piece == "nan" || piece == "null";
  };
  const auto is_prose = [&](std::string_view word) {
    word = word.substr(0, word.find_first_of("-_:.!"));
    return is_letters(word) && word.size() > 1 &&
           word.find_first_not_of("xo") != std::string_view::npos && !is_data(word);
  };
  const std::vector<std::string_view> all = words_of_row(text);
  const auto prose = std::ranges::count_if(all, is_prose);
  // A row of coordinates or offsets is mostly numbers, though none of them is a move by itself.
  const auto numbers = std::ranges::count_if(all, [](std::string_view word) {
    if (word[0] == '-') word.remove_prefix(1);
    return is_digits(word) || (word >= "０" && word < "：");  // Full-width digits too.
  });
  if (numbers >= 3 && 2 * numbers > std::ssize(all)) return false;
  return prose > 0 && prose >= std::ranges::count_if(all, is_data) && !is_data(all[0]) &&
         text.find("startpos") == std::string::npos && text.find("....") == std::string::npos &&
         std::ranges::none_of(cells_of(text, separator_in(text)), is_data);
}

// Joins the lines of a board that is pasted on several, and the side to move on the line after.
std::vector<TextRow> with_whole_boards(const Game& game, std::vector<TextRow> lines) {
  std::vector<TextRow> rows;
  for (TextRow& line : lines) {
    const std::string before = rows.empty() ? "" : lower_case(rows.back().text);
    const std::string text = keyword(line.text);
    const bool is_side = (text == "x" || text == "o") && before.find('\n') != std::string::npos;
    if (is_side || (is_unfinished_board(game, before) && board_length(game, text) > 0)) {
      rows.back().text += '\n' + line.text;
    } else {
      rows.push_back(std::move(line));
    }
  }
  return rows;
}

std::string origin_of(const TextRow& row, std::string_view file_name) {
  return fmt::format("{}:{}", file_name, row.line);
}

// Takes the titles and the header off the rows, and says how to cut the rest.
RowCutter take_heading(const Game& game, std::vector<TextRow>& rows, std::string_view file_name,
                       RowUse use) {
  const bool wants_offsets = use == RowUse::kOpeningInOffsets;
  if (wants_offsets) use = RowUse::kOpening;
  const auto as_offsets = [&](const RowCutter& cut) {
    return use == RowUse::kOpening ? cut_as_offsets(game, rows, file_name, cut, wants_offsets)
                                   : std::nullopt;
  };
  std::optional<TextRow> header;
  for (const TextRow& row : std::span(rows).first(std::min(rows.size(), kMostRowsOfHeading))) {
    if (is_header(game, row)) header = row;
    const std::vector<std::string_view> all = words_of_row(row.text);
    if (all.empty() || count_moves(game, all[0]) > 0 || row.text.find("..") != std::string::npos)
      break;
  }
  if (header) {
    // A header comes again where files were put together.
    std::erase_if(rows, [&](const TextRow& row) {
      return row.line < header->line || row.text == header->text;
    });
    const RowCutter cut = with_origin(origin_of(*header, file_name),
                                      [&] { return cut_by_header(game, *header, rows, use); });
    return as_offsets(cut).value_or(cut);
  }
  auto data =
      std::ranges::find_if_not(rows, [&](const TextRow& row) { return is_title(game, row); });
  std::string last_title;
  if (data != rows.begin() && data != rows.end()) {
    last_title = keyword(data[-1].text);
    // Among rows such as "ddce", one word is more likely a row with a slip in it.
    if (is_letters(last_title) && is_letters(trim(data->text))) --data;
    rows.erase(rows.begin(), data);
  }
  if (const auto cut = as_offsets([](const TextRow& row) { return RowFields{row.text}; }))
    return *cut;
  const std::vector<std::string_view> names = words(last_title);
  if (has_scored_files(game) && names.size() == 2 && names[1] == "score")
    return cut_as_scored(game);
  return cut_by_shape(game, rows, use);
}

}  // namespace

void read_rows(const Game& game, std::string_view text, std::string_view file_name, RowUse use,
               const OnRow& on_row) {
  std::vector<TextRow> rows = with_whole_boards(game, rows_of_table(text, file_name));
  const RowCutter cut = take_heading(game, rows, file_name, use);
  if (rows.empty()) throw InputError("{}: there are no positions in it", file_name);
  for (const TextRow& row : rows) {
    with_origin(origin_of(row, file_name), [&] {
      const RowFields fields = cut(row);
      if (words_of_row(fields.start).empty())
        throw InputError("this row has no position; write 'startpos' for the empty board");
      History start = read_history(game, fields.start);
      if (start.is_over()) throw InputError("the game is already over in this position");
      const MoveSet best = read_alternatives(game, start.position(), fields.best);
      on_row({std::move(start), best, fields.value, fields.has_notes});
    });
  }
}

void read_rows(const Game& game, const Path& path, RowUse use, const OnRow& on_row) {
  constexpr std::size_t kLargestFile = 64 * kMegabyte;
  read_rows(game, read_text_file(path, kLargestFile), path.string(), use, on_row);
}

std::vector<TestPosition> read_positions(const Game& game, const Path& path) {
  std::vector<TestPosition> positions;
  read_rows(game, path, RowUse::kTest, [&](const PositionRow& row) {
    positions.push_back({row.start.position(), row.best, row.value});
  });
  return positions;
}

std::string format_positions(const Game& game, const std::vector<TestPosition>& positions) {
  std::string text;
  for (const TestPosition& test : positions) {
    text += format_position(game, test.position);
    if (!test.winning.empty()) text += '\t' + format_moves(game, test.winning.to_vector());
    text += '\n';
  }
  return text;
}

}  // namespace qubic
