#include "eval/strength/position_file.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <cctype>

#include "engine/rules/notation.h"
#include "engine/rules/position_reader.h"
#include "support/core/error.h"
#include "support/core/lines.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

using Cells = std::vector<std::string>;

bool has_inner_tab(std::string_view line) {
  return trim(line).find('\t') != std::string_view::npos;
}

// Spreadsheets put no space after a comma or semicolon, and people mostly do.
Cells cells_of(std::string_view row) {
  const bool by_tabs = has_inner_tab(row);
  const char comma = row.find(';') != std::string_view::npos ? ';' : ',';
  Cells cells(1);
  bool quoted = false;
  for (std::size_t at = 0; at < row.size(); ++at) {
    const bool is_comma = row[at] == comma && row.substr(at + 1, 1) != " ";
    if (row[at] == '"') {
      quoted = !quoted;
    } else if (!quoted && (row[at] == '\t' || (is_comma && !by_tabs))) {
      cells.emplace_back();
    } else {
      cells.back() += row[at];
    }
  }
  for (std::string& cell : cells) cell = std::string(trim(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::string joined(const Cells& cells, std::size_t first = 0) {
  return fmt::format(
      "{}", fmt::join(cells.begin() + static_cast<std::ptrdiff_t>(first), cells.end(), ","));
}

// A row with a move or a position in any cell is data, however damaged its other cells are.
bool is_header(const Cells& cells) {
  const auto is_data = [](const std::string& cell) {
    return std::isdigit(static_cast<unsigned char>(cell[0])) != 0 ||
           cell.find("..") != std::string::npos || std::ranges::count(cell, '/') > 1;
  };
  const auto has_a_word = [](const std::string& cell) {
    return lower_case(cell).find_first_of("abcdefghijklmnpqrstuvwyz") != std::string::npos;
  };
  return std::ranges::none_of(cells, is_data) && std::ranges::any_of(cells, has_a_word);
}

// What one row may leave open, and the whole file shows.
struct Layout {
  bool has_tabs = false;
  bool has_wide_rows = false;       // Of more than two cells.
  bool has_lists_in_cells = false;  // A first cell of several moves, with another cell after it.

  bool header_names_a_list = false;

  bool second_column_is_listed() const {
    return header_names_a_list || has_lists_in_cells || (has_tabs && !has_wide_rows);
  }
};

struct Row {
  std::string start;
  std::string listed;
};

Row split_after_position(const Cells& cells, RowUse use, bool has_tab) {
  const std::string all = joined(cells);
  const std::size_t length = position_length(all);
  const Cells rest = cells_of(all.substr(length));
  if (rest.empty()) return {all};
  const bool first_cell_has_moves = !rest[0].empty();
  if (first_cell_has_moves && has_tab) return {cells[0], joined(cells, 1)};
  const bool has_one_more_cell = !first_cell_has_moves && cells.back() == joined(rest, 1);
  if (use == RowUse::kOpening && !has_one_more_cell) return {all};
  return {all.substr(0, length), all.substr(length)};
}

Row split_after_moves(const Game& game, const Cells& cells, RowUse use, const Layout& layout) {
  if (cells.size() > 1 && !cells[0].empty() &&
      (layout.header_names_a_list || runs_together(game, cells[0]) ||
       (use == RowUse::kTest && layout.second_column_is_listed())))
    return {cells[0], joined(cells, 1)};
  std::string all = joined(cells);
  if (use == RowUse::kOpening || all.find_first_of(".,") != std::string::npos) return {all};
  // An editor has turned the TAB into spaces.
  const std::vector<std::string_view> parts = words(all);
  const auto is_run = [&](std::string_view word) { return runs_together(game, word); };
  const bool one_run = is_run(parts[0]) && std::ranges::count_if(parts, is_run) == 1;
  const std::size_t gap = std::min(all.find(one_run ? " " : "  "), all.size());
  return {all.substr(0, gap), all.substr(gap)};
}

// Visits each row but a header, which it returns.
Cells for_each_row(std::string_view text, std::string_view file_name,
                   const std::function<void(const std::string& line, Cells cells)>& visit) {
  constexpr int kMostRows = 1'000'000;
  Lines lines(text, file_name);
  int rows = 0;
  Cells header;
  while (const std::optional<std::string> line = lines.next()) {
    Cells cells = cells_of(*line);
    if (cells.empty() || lower_case(trim(*line)).starts_with("sep=")) continue;
    if (++rows == 1 && is_header(cells)) {
      header = cells;
      continue;
    }
    with_origin(lines.origin(), [&] {
      if (rows > kMostRows)
        throw InputError("more than the limit of {} rows", with_commas(kMostRows));
      visit(*line, std::move(cells));
    });
  }
  return header;
}

}  // namespace

void read_rows(const Game& game, std::string_view text, std::string_view file_name, RowUse use,
               const OnRow& on_row) {
  Layout layout;
  bool is_empty = true;
  const Cells header =
      for_each_row(text, file_name, [&](const std::string& line, const Cells& cells) {
        is_empty = false;
        layout.has_tabs |= has_inner_tab(line);
        layout.has_wide_rows |= cells.size() > 2;
        layout.has_lists_in_cells |= cells.size() > 1 && (words(cells[0], " ,;").size() > 1 ||
                                                          runs_together(game, cells[0]));
      });
  if (is_empty) throw InputError("{}: there are no positions in it", file_name);
  for (const char* word : {"best", "win", "good", "correct", "solution", "answer"})
    layout.header_names_a_list |=
        header.size() > 1 && lower_case(header[1]).find(word) != std::string::npos;

  for_each_row(text, file_name, [&](const std::string& line, Cells cells) {
    const bool has_position = position_length(joined(cells)) > 0;
    const bool is_indented =
        !layout.has_tabs && line.find_first_not_of(" \t") < line.find_first_of(",;");
    while (cells.size() > 1 && cells[0].empty() && (has_position || is_indented))
      cells.erase(cells.begin());
    const Row row = has_position ? split_after_position(cells, use, has_inner_tab(line))
                                 : split_after_moves(game, cells, use, layout);
    History start = read_history(game, row.start);
    if (start.is_over()) throw InputError("the game is already over in this position");
    const MoveSet listed = read_alternatives(game, start.position(), row.listed);
    on_row(std::move(start), listed);
  });
}

void read_rows(const Game& game, const Path& path, RowUse use, const OnRow& on_row) {
  constexpr std::size_t kLargestFile = 64 * kMegabyte;
  read_rows(game, read_text_file(path, kLargestFile), path.string(), use, on_row);
}

std::vector<TestPosition> read_positions(const Game& game, const Path& path) {
  std::vector<TestPosition> positions;
  read_rows(game, path, RowUse::kTest, [&](const History& start, MoveSet listed) {
    positions.push_back({start.position(), listed});
  });
  return positions;
}

std::string format_positions(const Game& game, const std::vector<TestPosition>& positions) {
  std::string text;
  for (const auto& [position, winning] : positions) {
    text += format_position(game, position);
    if (!winning.empty()) text += '\t' + format_moves(game, winning.to_vector());
    text += '\n';
  }
  return text;
}

}  // namespace qubic
