#pragma once

#include <array>
#include <span>

#include "engine/solver/proof_numbers.h"
#include "engine/tactics/evaluator.h"

namespace qubic {

// What is expected of a position's moves before they are searched: their order, their edge costs
// and their initial numbers. It comes from a guide, or else from line counts. No move is left out,
// so an outlook can slow a proof but never change it.
class Outlook {
 public:
  Outlook() = default;

  // From a guide's evaluation, for a mover whose goal is a win or else a draw.
  Outlook(const Evaluation& evaluation, MoveSet moves, bool attacker_moves);

  // For a position with one move, which is then opened at once.
  static Outlook forced(Move move);

  // The first of the position's `count` moves, which a guide has ranked already.
  std::span<const Move> advised(int count) const {
    return std::span(advised_).first(is_guided() ? std::min(kAdvised, count) : 0);
  }

  // Fills `order` with the moves, best first.
  void rank(const Game& game, const Position& position, MoveSet moves, std::span<Move> order) const;

  // For the opponent, after a move that is not yet opened.
  ProofNumbers initial_numbers(bool attacker_moves) const;

  // A quiet move threatens no forced sequence.
  EdgeCost edge_cost(bool attacker_moves, int rank, int earlier_quiet_moves) const;

  // Whether every move will probably have to be refuted.
  bool expects_failure(bool attacker_moves) const;

 private:
  static constexpr int kAdvised = 7;  // A guide's other moves follow by line counts.

  // A number from 8 upwards in one byte, to within an eighth.
  struct Rounded {
    std::uint8_t code = 0;

    static Rounded from(float number);
    std::uint32_t value() const { return (8U + code % 8) << (code / 8); }
  };

  bool is_guided() const { return proof_.code != 0; }

  std::array<Move, kAdvised> advised_{};
  std::array<Rounded, kAdvised> sixteenths_{};
  Rounded proof_;
  Rounded disproof_;
};

}  // namespace qubic
