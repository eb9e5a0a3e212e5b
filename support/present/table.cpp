#include "support/present/table.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "support/core/text.h"
#include "support/present/columns.h"

namespace qubic {

std::string Table::text() const {
  std::vector<std::vector<std::string>> lines{header};
  lines.insert(lines.end(), rows.begin(), rows.end());
  std::vector<std::size_t> widths(header.size());
  for (auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      line[column] = printable(line[column]);
      widths[column] = std::max(widths[column], display_width(line[column]));
    }
  }
  std::string out;
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      const std::string padding(widths[column] - display_width(line[column]), ' ');
      if (column > 0) out += "  ";
      out += column < label_columns ? line[column] + padding : padding + line[column];
    }
    out.erase(out.find_last_not_of(' ') + 1);
    out += '\n';
  }
  return out;
}

std::string Table::csv() const {
  std::string out;
  const auto add_row = [&](const std::vector<std::string>& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      std::string field = printable(row[column]);
      if (column < label_columns && trim(field).find_first_of("=+-@") == 0) field.insert(0, "'");
      std::ostringstream in_quotes;
      in_quotes << std::quoted(field, '"', '"');
      out += field.find_first_of("\",;") == std::string::npos ? field : in_quotes.str();
      out += column + 1 < row.size() ? ',' : '\n';
    }
  };
  add_row(header);
  std::ranges::for_each(rows, add_row);
  return out;
}

}  // namespace qubic
