#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/rules/rules.h"

namespace qubic {

// Whose marks a live line holds. Under wild, "own" marks are x and "opposing" ones o.
enum class LineOwner : std::uint8_t { kNobody, kOwn, kOpposing };

// The kinds of line and cell that a network tells apart, each of which has its row of weights.
// Stored models depend on all of these numbers.
class Vocabulary {
 public:
  static constexpr int kPositionInputs = 2;

  Vocabulary(const Rules& rules, bool fits_any_board)
      : rules_(rules), fits_any_board_(fits_any_board) {}

  // The board's inputs are the share of cells that are empty, the parity of their number, and
  // these.
  std::vector<float> rule_inputs() const {
    if (!fits_any_board_) return {};
    return {rules_.gravity ? 1.0F : 0, rules_.misere ? 1.0F : 0, rules_.wild ? 1.0F : 0};
  }
  int board_inputs() const { return kPositionInputs + static_cast<int>(rule_inputs().size()); }

  int line_kinds() const {
    return fits_any_board_ ? 3 * kMostLacking : 2 * span_of(rules_.line_length) - 1;
  }

  // What a line lacks means the same for any length. What it holds does not.
  int line_kind(LineOwner owner, int marks) const {
    if (fits_any_board_) {
      return static_cast<int>(owner) * kMostLacking +
             std::min(rules_.line_length - marks, kMostLacking) - 1;
    }
    return marks + (owner == LineOwner::kOpposing ? span_of(rules_.line_length) - 1 : 0);
  }

  // On a board that is neither open nor under gravity, every cell is of kind 0.
  int cell_kinds() const {
    if (fits_any_board_) return kFirstStackedKind + 2 * kStackSpan * kStackSpan;
    if (rules_.has_open_board()) return most_lines_on_a_cell() + 1;
    return rules_.gravity ? span_of(rules_.height()) * span_of(rules_.height()) : 1;
  }

  // Of an open board, whose lines run in four directions.
  int most_lines_on_a_cell() const { return 4 * rules_.line_length; }

  // For a cell of an open board that lies on so many empty lines.
  int open_cell_kind(int empty_lines) const {
    return fits_any_board_ ? 1 + std::min(empty_lines, kMostEmptyLines) : empty_lines;
  }

  // For a cell at this `level` of its stack, and this `height` above the stack's playable cell.
  // The parity says whose turn it would be here, once all the cells but this and those above it
  // were filled. That decides most long games.
  int stacked_cell_kind(int level, int height, int empty_cells) const {
    if (!fits_any_board_) return level * span_of(rules_.height()) + height;
    const int above = rules_.height() - 1 - level;
    const int place =
        std::min(above, kStackSpan - 1) * kStackSpan + std::min(height, kStackSpan - 1);
    return kFirstStackedKind + 2 * place + (empty_cells - above) % 2;
  }

 private:
  static constexpr int kMostLacking = 6;
  static constexpr int kMostEmptyLines = 24;
  static constexpr int kFirstStackedKind = kMostEmptyLines + 2;
  static constexpr int kStackSpan = 4;

  static int span_of(int length) { return std::max(length, 5); }

  Rules rules_;
  bool fits_any_board_;
};

}  // namespace qubic
