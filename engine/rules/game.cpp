#include "engine/rules/game.h"

namespace qubic {

bool Game::is_well_formed(const Position& position) const {
  const Bitboard occupied = position.occupied();
  const int lead = count_of(position.marks[0]) - count_of(position.marks[1]);
  return (position.marks[0] & position.marks[1]) == 0 && (occupied & ~board_.all_cells()) == 0 &&
         (board_.below(occupied) & ~occupied) == 0 && (rules_.wild || lead == 0 || lead == 1);
}

std::optional<Outcome> Game::outcome(const Position& position) const {
  return outcome_given(finished_lines(position) != 0, position);
}

std::optional<Outcome> Game::outcome_after(Move move, const Position& position) const {
  const int cell = cell_of(move);
  const Bitboard others = ~position.marks[(position.marks[0] & bit(cell)) != 0 ? 0 : 1];
  const auto is_complete = [&](Bitboard line) { return (line & others) == 0; };
  return outcome_given(std::ranges::any_of(board_.lines_through(cell), is_complete), position);
}

std::optional<Outcome> Game::outcome_given(bool has_line, const Position& position) const {
  if (has_line) return rules_.misere ? Outcome::kWin : Outcome::kLoss;
  if (position.occupied() == board_.all_cells()) return Outcome::kDraw;
  return std::nullopt;
}

MoveSet Game::completing_moves(const Position& position) const {
  const Bitboard playable = board_.playable(position.occupied());
  const auto cells_for = [&](Bitboard marks) { return board_.completing_cells(marks) & playable; };
  if (!rules_.wild) return MoveSet(cells_for(position.of(position.mover())));
  return MoveSet(cells_for(position.marks[0]), cells_for(position.marks[1]), second_mark_offset_);
}

MoveSet Game::blocking_moves(const Position& position) const {
  if (!has_forcing_moves()) return {};
  return MoveSet(board_.completing_cells(position.of(other(position.mover()))) &
                 board_.playable(position.occupied()));
}

MoveSet Game::viable_moves(const Position& position) const {
  if (rules_.misere) return surviving_moves(position);
  if (rules_.wild) {
    MoveSet viable;
    for (const Move move : legal_moves(position)) {
      if (completing_moves(play(position, move)).empty()) viable.insert(move);
    }
    return viable;
  }
  const Bitboard playable = board_.playable(position.occupied());
  const Bitboard dangers = board_.completing_cells(position.of(other(position.mover())));
  const Bitboard blocks = dangers & playable;
  if (has_several(blocks)) return {};
  return MoveSet((blocks != 0 ? blocks : playable) & ~board_.below(dangers));
}

MoveSet Game::sensible_moves(const Position& position) const {
  if (const MoveSet wins = winning_moves(position); !wins.empty()) return wins;
  if (const MoveSet viable = viable_moves(position); !viable.empty()) return viable;
  return blocking_moves(position).or_else(legal_moves(position));
}

}  // namespace qubic
