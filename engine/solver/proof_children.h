#pragma once

#include <cstdint>
#include <span>

#include "engine/rules/game.h"
#include "engine/solver/proof_table.h"

namespace qubic {

// A node's children in df-pn: which is the most proving, and what the node's numbers are.
//
// Plain df-pn takes the least of the children's disproof numbers as the node's proof number, and
// the sum of their proof numbers as its disproof number. Two things are added here:
// - Progressive widening. Moves are ordered by line counts and opened one at a time. The unopened
//   ones count with fixed initial numbers, and only the first of them can be chosen.
// - Edge costs, as in df-pn+. A later move's number is marked up, so the search stays with the
//   early ones for longer. No move is left out, so a cost can slow a proof but never change it.
class ProofChildren {
 public:
  struct Child {
    Move move;
    Position position;     // Canonical.
    ProofNumbers numbers;  // For the opponent, who moves there.
    bool quiet = false;    // The move threatens no forced sequence.
  };

  // Turns a child's disproof number into the proof number that the parent has by way of it.
  struct EdgeCost {
    static constexpr std::uint64_t kUnit = 16;

    std::uint64_t sixteenths = kUnit;
    std::uint64_t surcharge = 0;

    std::uint32_t apply(std::uint32_t disproof) const;

    // The least disproof number for which `apply` reaches `proof`.
    std::uint32_t invert(std::uint32_t proof) const;
  };

  struct Selection {
    ProofNumbers parent{ProofNumbers::kInfinity, 0};
    int rank = 0;  // Of the most proving child.
    EdgeCost cost;
    std::uint32_t second_best = ProofNumbers::kInfinity;  // The proof number without that child.
  };

  // Opening a move is recorded in `parent`. It must outlive this, as must `room` for the children.
  ProofChildren(const Game& game, const ProofTable& table, ProofTable::Entry& parent,
                std::span<Child> room);

  Selection select() const;

  // The child must be open already, or the next in order.
  Child& open(int rank);

 private:
  ProofNumbers initial_numbers() const;
  EdgeCost edge_cost(std::uint64_t rank, std::uint64_t earlier_quiet_moves) const;
  void look_up(int rank);

  const Game& game_;
  const ProofTable& table_;
  ProofTable::Entry& parent_;
  bool attacker_moves_;
  int count_ = 0;
  std::span<Child> children_;  // Best first. Only the moves are set until opened.
};

}  // namespace qubic
