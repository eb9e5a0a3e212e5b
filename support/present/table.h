#pragma once

#include <string>
#include <vector>

namespace qubic {

// Rows of text under a header. The first `label_columns` columns are names and the rest figures.
struct Table {
  std::vector<std::string> header;
  std::size_t label_columns = 1;
  std::vector<std::vector<std::string>> rows;

  // Aligned for a terminal: names to the left, figures to the right.
  std::string text() const;

  // A name that a spreadsheet would run as a formula gains a leading apostrophe.
  std::string csv() const;
};

}  // namespace qubic
