#pragma once

#include <array>
#include <span>

#include "engine/evaluator/evaluator.h"
#include "engine/solver/proof_numbers.h"

namespace qubic {

// The heuristics that df-pn+ adds to proof-number search, for one node:
//
// - Move ordering: which move is opened next.
// - Heuristic initialisation: the proof and disproof numbers of a move that is not yet opened.
// - Edge costs: how much a later move's number is marked up, so that the search stays with the
//   earlier ones for longer.
//
// They come from a guide, which is a network, or else from counting lines. No move is left out, so
// they can slow a proof but never change its result.
class MoveHeuristics {
 public:
  // Without a guide.
  MoveHeuristics() = default;

  // From a guide's evaluation. The attacker's goal is a win, and the defender's a draw.
  MoveHeuristics(const Evaluation& evaluation, MoveSet moves, bool attacker_moves);

  // For a position with one move, which is then opened at once.
  static MoveHeuristics forced(Move move);

  // The guide's favourites among the position's `count` moves, best first.
  std::span<const Move> advised(int count) const {
    return std::span(advised_).first(is_guided() ? std::min(kAdvised, count) : 0);
  }

  // Fills `order` with all the moves: the guide's favourites, and then the rest by line counts.
  void rank(const Game& game, const Position& position, MoveSet moves, std::span<Move> order) const;

  // For the opponent, after a move that is not yet opened.
  ProofNumbers initial_numbers(bool attacker_moves) const;

  // A quiet move threatens no forced sequence.
  EdgeCost edge_cost(bool attacker_moves, int rank, int earlier_quiet_moves) const;

  // Whether every move will probably have to be refuted.
  bool expects_failure(bool attacker_moves) const;

 private:
  static constexpr int kAdvised = 7;

  // A floating-point number in one byte, since every entry of the table holds nine of them:
  //
  //     code = | exponent: 5 bits | mantissa: 3 bits |      value = (8 + mantissa) << exponent
  //
  // The code 0 is never made, and marks a node that has no guide.
  struct Minifloat {
    std::uint8_t code = 0;

    static Minifloat from(float number);  // Rounds down, to no less than 9.
    std::uint32_t value() const { return (8U + code % 8) << (code / 8); }
  };

  bool is_guided() const { return proof_.code != 0; }

  std::array<Move, kAdvised> advised_{};
  std::array<Minifloat, kAdvised> cost_factors_{};  // In sixteenths, by rank.
  Minifloat proof_;
  Minifloat disproof_;
};

}  // namespace qubic
