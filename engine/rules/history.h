#pragma once

#include <optional>
#include <vector>

#include "engine/rules/game.h"

namespace qubic {

// A game so far: where it started and the moves since.
class History {
 public:
  explicit History(const Game& game, const Position& start = {})
      : game_(&game), start_(start), position_(start) {}

  const Game& game() const { return *game_; }
  const Position& start() const { return start_; }
  const Position& position() const { return position_; }
  const std::vector<Move>& moves() const { return moves_; }

  bool is_over() const { return game_->outcome(position_).has_value(); }

  // The outcome for the given player if the game is over.
  std::optional<Outcome> outcome_for(Player player) const {
    const std::optional<Outcome> outcome = game_->outcome(position_);
    if (outcome && player != position_.mover()) return -*outcome;
    return outcome;
  }

  // The move must be legal.
  void play(Move move) {
    assert(!is_over());
    position_ = game_->play(position_, move);
    moves_.push_back(move);
  }

  // There must be a move to take back.
  void undo() {
    assert(!moves_.empty());
    for (Bitboard& marks : position_.marks) marks &= ~bit(game_->cell_of(moves_.back()));
    moves_.pop_back();
  }

  History first_plies(std::size_t count) const {
    History earlier = *this;
    while (earlier.moves_.size() > count) earlier.undo();
    return earlier;
  }

 private:
  const Game* game_;
  Position start_;
  Position position_;
  std::vector<Move> moves_;
};

}  // namespace qubic
