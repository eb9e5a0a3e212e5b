#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "engine/rules/game.h"
#include "engine/solver/proof_team.h"

namespace qubic {

// A node's children in df-pn: which is the most proving, and what the node's numbers are.
//
// Plain df-pn takes the least of the children's disproof numbers as the node's proof number, and
// the sum of their proof numbers as its disproof number. The node's MoveHeuristics adds two things:
// - Progressive widening. Moves are opened one at a time, best first. The unopened ones count with
//   initial numbers, and only the first of them can be chosen.
// - Edge costs, as in df-pn+. A later move's number is marked up, so the search stays with the
//   early ones for longer.
class ProofChildren {
 public:
  struct Child {
    Move move;
    Position position;     // Canonical.
    ProofNumbers numbers;  // For the opponent, who moves there.
    bool quiet = false;    // The move threatens no forced sequence.
  };

  struct Selection {
    ProofNumbers parent{ProofNumbers::kInfinity, 0};
    int rank = 0;  // Of the most proving child.
    EdgeCost cost;
    std::uint32_t second_best = ProofNumbers::kInfinity;  // The proof number without that child.
  };

  // Opening a move is recorded in `parent`. It must outlive this, as must `room` for the children.
  ProofChildren(const Game& game, const ProofTeam& team, ProofTable::Entry& parent,
                std::span<Child> room);

  Selection select() const;

  // The child must be open already, or the next in order.
  Child& open(int rank);

  // Takes in what other threads have found.
  void refresh();

  // If another thread is in the most proving child, and all are likely to be needed: the first
  // that is neither solved nor visited.
  std::optional<int> rank_beside_others(int most_proving);

 private:
  void rank_the_rest();
  void look_up(Child& child) const;

  const Game& game_;
  const ProofTeam& team_;
  ProofTable::Entry& parent_;
  bool attacker_moves_;
  ProofNumbers initial_numbers_;
  std::span<Child> children_;  // Best first.
  int ranked_ = 0;  // How many have their move. With a guide, most nodes never need them all.
};

}  // namespace qubic
