#pragma once

#include <optional>

#include "engine/solver/proof_table.h"

namespace qubic {

// Shares the work on a position between the proofs of the two sides' wins, in rounds that grow.
//
// With a favourite, the other side gets a fixed small part. Without one the sides race, and the one
// that is nearer to its proof gets most. That needs a guide, whose proof numbers mean something.
class ProofSlices {
 public:
  ProofSlices(const Game& game, const ProofTable& table, const Position& position,
              std::optional<Player> favourite, bool is_guided);

  // The position as the table holds it.
  const Position& root() const { return canonical_; }

  // In the order of their turns in a round.
  std::array<Player, 2> attackers() const;

  // This round's nodes.
  std::int64_t nodes_for(Player attacker) const;

  void next_round(int threads);

 private:
  std::optional<double> proof_number_of_win(Player attacker) const;

  const ProofTable& table_;
  Position canonical_;
  std::optional<Player> favourite_;
  bool is_guided_;
  std::int64_t slice_;
};

}  // namespace qubic
