#pragma once

#include <string>
#include <string_view>
#include <vector>

// Tables as spreadsheets save them and as people type them.

namespace qubic {

struct TextRow {
  int line = 0;      // Where it starts: a quoted cell may hold line ends.
  std::string text;  // With plain spaces, and without its #-comment.
};

// The rows that hold anything. Rules, Markdown's fences and Excel's "sep=" line hold nothing.
// Throws InputError, naming the line, for an open quote, a spreadsheet's error value, or too many
// rows.
std::vector<TextRow> rows_of_table(std::string_view text, std::string_view file_name);

// Whichever of TAB, bar, semicolon and comma first in that order stands between a row's cells, or
// 0.
char separator_in(std::string_view row);

// Trimmed and unquoted, without the empty cells at the end.
std::vector<std::string> cells_of(std::string_view row, char separator);

}  // namespace qubic
