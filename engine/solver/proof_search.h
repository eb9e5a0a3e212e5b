#pragma once

#include <optional>

#include "engine/solver/proof_table.h"
#include "engine/tactics/threat_search.h"
#include "support/core/budget.h"

// Depth-first proof-number search for one question: does the attacker win? The attacker's goal is a
// win, and the defender's anything else.
//
// Positions are canonical. The threat search settles those with a forced sequence, and drops the
// defences that lose to one. Moves are opened one at a time, best first by line counts, and the
// attacker's cost more the later they come. None is left out, so a "no" is as sound as a "yes".

namespace qubic {

class ProofSearch {
 public:
  struct Verdict {
    bool attacker_wins;
    Move move;  // Meaningful if the mover is the side that reaches its goal.
  };

  ProofSearch(const Game& game, std::size_t table_bytes)
      : game_(game), threats_(game), table_(table_bytes) {}

  // Nothing if the budget ends first. A later call goes on from what this one learned.
  // A node is a position that had to be looked at afresh.
  std::optional<Verdict> prove(const Position& position, Player attacker, const Budget& budget);

  void forget() { table_.clear(); }
  std::int64_t nodes() const { return nodes_; }

 private:
  using Entry = ProofTable::Entry;
  class Children;

  Entry search(const Position& position, ProofNumbers limits);
  Entry expand(const Position& position);
  bool attacker_has_no_hope(const Position& position) const;

  const Game& game_;
  ThreatSearch threats_;
  ProofTable table_;
  std::int64_t nodes_ = 0;

  // Of the current call.
  Player attacker_ = Player::kFirst;
  Budget budget_;
  Stopwatch watch_;
  std::int64_t nodes_at_start_ = 0;
  bool out_of_budget_ = false;
};

}  // namespace qubic
