#pragma once

#include <optional>
#include <vector>

#include "engine/solver/proof_children.h"
#include "engine/solver/proof_table.h"
#include "engine/tactics/threat_search.h"
#include "support/core/budget.h"

// Depth-first proof-number search (df-pn) for one question: does the attacker win? The attacker's
// goal is a win, and the defender's anything else. docs/solver-design.md has the reasons.
//
// Positions are canonical, so symmetric ones are transpositions. Marks are never taken back, so
// there are no cycles and no graph-history interaction. The threat search solves the leaves that
// have a forced sequence, and drops the defences that lose to one.

namespace qubic {

class ProofSearch {
 public:
  struct Verdict {
    bool attacker_wins;
    Move move;  // Meaningful if the mover is the side that reaches its goal.
  };

  ProofSearch(const Game& game, std::size_t table_bytes)
      : game_(game),
        threats_(game),
        table_(table_bytes),
        children_by_ply_(game.board().cell_count()) {}

  // Nothing if the budget ends first. A later call goes on from what this one learned.
  // A node is one expansion of a position.
  std::optional<Verdict> prove(const Position& position, Player attacker, const Budget& budget);

  void forget() { table_.clear(); }
  std::int64_t nodes() const { return nodes_; }

 private:
  using Entry = ProofTable::Entry;

  Entry search(const Position& position, ProofNumbers thresholds);
  void search_children(Entry& entry, ProofNumbers thresholds);
  Entry expand(const Position& position);
  void drop_refuted_defences(Entry& entry);
  bool attacker_has_no_hope(const Position& position) const;

  const Game& game_;
  ThreatSearch threats_;
  ProofTable table_;
  std::vector<std::vector<ProofChildren::Child>> children_by_ply_;  // Too large for the stack.
  std::int64_t nodes_ = 0;

  // Of the current call.
  Player attacker_ = Player::kFirst;
  Budget budget_;
  Stopwatch watch_;
  std::int64_t nodes_at_start_ = 0;
  bool out_of_budget_ = false;
};

}  // namespace qubic
