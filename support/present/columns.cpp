#include "support/present/columns.h"

#include <fmt/format.h>

#include "support/core/text.h"

namespace qubic {

std::size_t display_width(std::string_view text) {
  std::string plain;
  bool in_colour_code = false;
  for (const char byte : text) {
    if (byte == '\x1b') in_colour_code = true;
    if (!in_colour_code) plain += byte;
    if (byte == 'm') in_colour_code = false;
  }
  // fmt pads by width, and no character is wider than its bytes.
  const std::size_t padding = fmt::formatted_size("{:{}}", plain, plain.size()) - plain.size();
  return plain.size() - padding;
}

std::vector<std::string> wrapped(std::string_view paragraph, std::size_t columns) {
  std::vector<std::string> rows{std::string(paragraph.substr(0, paragraph.find_first_not_of(' ')))};
  std::string_view gap;
  for (const std::string_view word : words(paragraph, " ")) {
    if (!gap.empty() && display_width(rows.back()) + 1 + display_width(word) >= columns)
      rows.emplace_back(" ");
    rows.back().append(gap).append(word);
    gap = " ";
  }
  return rows;
}

}  // namespace qubic
