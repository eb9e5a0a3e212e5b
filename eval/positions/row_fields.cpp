#include "eval/positions/row_fields.h"

#include "engine/notation/move_list.h"
#include "support/core/text.h"

namespace qubic {

std::optional<Outcome> value_of_score(const Game& game, std::string_view text) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.ends_with(".0")) text.remove_suffix(2);
  if (!is_digits(text) || text.size() > 2) return std::nullopt;
  const int size = std::stoi(std::string(text));
  if (2 * size > game.board().cell_count() + 1) return std::nullopt;
  return size == 0 ? Outcome::kDraw : is_negative ? Outcome::kLoss : Outcome::kWin;
}

bool has_scored_files(const Game& game) { return !game.rules().wild && runs_together(game, "11"); }

}  // namespace qubic
