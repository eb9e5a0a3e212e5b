#include "support/formats/text_table.h"

#include <algorithm>
#include <boost/tokenizer.hpp>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kCellSeparators = "\t|;,";

// They look like comments, and would cut their rows short.
void refuse_error_value(std::string_view comment) {
  for (const std::string_view value : {"#N/A", "#NUM!", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?"}) {
    if (comment.starts_with(value)) throw InputError("'{}' is a spreadsheet's error value", value);
  }
}

// Adds a line to its row, up to any comment. Returns whether a quoted cell is still open. Inside
// quotes, only a cell that starts with # is a comment.
bool append_line(std::string& row, std::string_view line, bool quoted) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    const bool quotes_a_comment = !quoted && line.substr(at).starts_with("\"#");
    if (quotes_a_comment || (!quoted && line[at] == '#')) {
      refuse_error_value(line.substr(line.find('#', at)));
      return false;
    }
    if (line[at] == '"') quoted = !quoted;
    row += line[at];
  }
  return quoted;
}

bool holds_nothing(std::string_view row) {
  const std::string_view content = trim(row);
  const bool is_rule = content.find_first_not_of("-=:+|,;\" \t") == std::string_view::npos;
  return is_rule || content.starts_with("```") || lower_case(content.substr(0, 4)) == "sep=";
}

}  // namespace

std::vector<TextRow> rows_of_table(std::string_view text, std::string_view file_name) {
  constexpr std::size_t kMostRows = 1'000'000;
  std::vector<TextRow> rows;
  TextRow row;
  bool quoted = false;
  const auto origin = [&] { return fmt::format("{}:{}", file_name, row.line); };
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (!quoted) row = {number};
    if (quoted) row.text += '\n';
    quoted =
        with_origin(origin(), [&] { return append_line(row.text, plain_spaces(line), quoted); });
    if (quoted && row.text.size() > kLongestLine) break;
    if (quoted || holds_nothing(row.text)) continue;
    if (rows.size() > kMostRows)  // One more is allowed, for a header.
      throw InputError("{}: more than the limit of {} rows", origin(), with_commas(kMostRows));
    rows.push_back(row);
  }
  if (quoted) throw InputError("{}: a quote is opened and not closed", origin());
  return rows;
}

char separator_in(std::string_view row) {
  for (const char separator : kCellSeparators) {
    if (trim(row).find(separator) != std::string_view::npos && cells_of(row, separator).size() > 1)
      return separator;
  }
  return 0;
}

std::vector<std::string> cells_of(std::string_view row, char separator) {
  if (separator == '|' && trim(row).starts_with('|'))
    row = trim(row).substr(1);  // Markdown's edge.
  using Splitter = boost::escaped_list_separator<char>;
  const Splitter splitter("", std::string(1, separator), "\"");
  std::vector<std::string> cells;
  for (const std::string& cell :
       boost::tokenizer<Splitter, std::string_view::const_iterator>(row, splitter))
    cells.emplace_back(trim(cell));
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace qubic
