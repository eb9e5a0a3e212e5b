#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/board.h"
#include "engine/rules/position.h"
#include "engine/rules/rules.h"
#include "engine/rules/symmetry.h"

namespace qubic {

// The rules in force. Immutable, so threads share one; it must outlive whatever is given it.
// Functions about moves require a position in which the game is not over.
class Game {
 public:
  explicit Game(const Rules& rules)
      : rules_(rules),
        board_(rules),
        second_mark_offset_(std::max(board_.cell_count(), kLeastSecondMarkOffset)),
        symmetries_(rules, board_, rules.wild ? second_mark_offset_ : 0) {}
  explicit Game(std::string_view name) : Game(Rules::parse(name)) {}
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const Rules& rules() const { return rules_; }
  const Board& board() const { return board_; }
  const SymmetryGroup& symmetries() const { return symmetries_; }
  std::string name() const { return rules_.name(); }

  // True where a threat to complete a line must be blocked: everywhere but misère and wild.
  bool has_forcing_moves() const { return !rules_.is_misere_or_wild(); }

  // Every move's index is below this.
  int move_count() const { return rules_.wild ? 2 * second_mark_offset_ : board_.cell_count(); }

  // Under wild, a move's mark is 0 for x and 1 for o. Otherwise it is 0.
  int marks_to_choose_from() const { return rules_.wild ? 2 : 1; }
  Move move_at(int cell, int mark) const { return Move(cell + mark * second_mark_offset_); }
  int mark_of(Move move) const { return move.index() >= second_mark_offset_ ? 1 : 0; }
  int cell_of(Move move) const { return move.index() - mark_of(move) * second_mark_offset_; }

  // All moves on these cells.
  MoveSet moves_on(Bitboard cells) const {
    return rules_.wild ? MoveSet(cells, cells, second_mark_offset_) : MoveSet(cells);
  }

  MoveSet legal_moves(const Position& position) const {
    return moves_on(board_.playable(position.occupied()));
  }

  bool is_legal(const Position& position, Move move) const {
    return legal_moves(position).contains(move);
  }

  // The move must be legal.
  Position play(Position position, Move move) const {
    assert(is_legal(position, move));
    const int mark = rules_.wild ? mark_of(move) : index_of(position.mover());
    // Both sets are written, so that the position can stay in registers.
    const Bitboard cell = bit(cell_of(move));
    position = {
        {position.marks[0] | (mark == 0 ? cell : 0), position.marks[1] | (mark == 0 ? 0 : cell)}};
    assert(is_well_formed(position));
    return position;
  }

  // The invariant of every position: marks lie on the board, one to a cell, each on something, and
  // the players have taken turns.
  bool is_well_formed(const Position& position) const;

  // The outcome if the game is over.
  std::optional<Outcome> outcome(const Position& position) const;

  // The same for a position that this move has just led to. Only its lines are tested.
  std::optional<Outcome> outcome_after(Move move, const Position& position) const;

  // The cells of the line or lines that ended the game, if any.
  Bitboard finished_lines(const Position& position) const {
    return board_.complete_lines(position.marks[0]) | board_.complete_lines(position.marks[1]);
  }

  // The legal moves that complete a line, for better or worse.
  MoveSet completing_moves(const Position& position) const;

  // The legal moves that win at once.
  MoveSet winning_moves(const Position& position) const {
    return rules_.misere ? MoveSet() : completing_moves(position);
  }

  // The legal moves that do not lose at once. Only under misère can that leave out any, or all.
  MoveSet surviving_moves(const Position& position) const {
    return legal_moves(position) - (rules_.misere ? completing_moves(position) : MoveSet());
  }

  // The moves that take a cell on which the opponent would win.
  MoveSet blocking_moves(const Position& position) const;

  // The moves that neither lose at once nor allow a winning reply. There may be none.
  // Requires that the mover has no winning move.
  MoveSet viable_moves(const Position& position) const;

  // What is left after looking one move ahead for each side: wins, else viable moves, else blocks,
  // else whatever is legal. Never empty.
  MoveSet sensible_moves(const Position& position) const;

 private:
  static constexpr int kLeastSecondMarkOffset = 32;  // Shards of small boards store it so.

  std::optional<Outcome> outcome_given(bool has_line, const Position& position) const;

  Rules rules_;
  Board board_;
  int second_mark_offset_;
  SymmetryGroup symmetries_;
};

// One of the moves, uniformly. The set must not be empty.
inline Move random_move(MoveSet moves, Rng& rng) { return moves[rng.below(moves.size())]; }

}  // namespace qubic
