#pragma once

#include <optional>
#include <vector>

#include "engine/solver/proof_children.h"
#include "engine/solver/proof_leaves.h"
#include "support/core/budget.h"

// Depth-first proof-number search (df-pn) for one question: does the attacker win? The attacker's
// goal is a win, and the defender's anything else. docs/solver-design.md has the reasons.
//
// Positions are canonical, so symmetric ones are transpositions. Marks are never taken back, so
// there are no cycles and no graph-history interaction.

namespace qubic {

// One thread's part in a proof.
class ProofSearch {
 public:
  struct Task {
    Position position;
    Player attacker = Player::kFirst;
    Deadline deadline;
    // Both count the team's nodes. A leaf may run on past the first, but not past the second.
    std::int64_t pause_at = 0;
    std::int64_t stop_at = 0;
    bool is_shared = false;  // Other threads have the same task.
  };

  struct Verdict {
    bool attacker_wins;
    Move move;  // Meaningful if the mover is the side that reaches its goal.
  };

  ProofSearch(const Game& game, ProofTeam& team, int thread, ProofLeaves leaves)
      : game_(game),
        team_(team),
        thread_(thread),
        leaves_(std::move(leaves)),
        children_by_ply_(game.board().cell_count()) {}

  // Nothing if the task's limits come first. A later call goes on from what this one learned.
  std::optional<Verdict> prove(const Task& task);

 private:
  using Entry = ProofTable::Entry;

  Entry search(const Position& position, const Entry* parent, ProofNumbers thresholds);
  Entry look_up_or_expand(const Position& position, const Entry* parent);
  void search_children(Entry& entry, ProofNumbers thresholds);
  void check_limits();

  const Game& game_;
  ProofTeam& team_;
  int thread_;
  ProofLeaves leaves_;
  std::vector<std::vector<ProofChildren::Child>> children_by_ply_;  // Too large for the stack.
  std::int64_t own_nodes_ = 0;

  // Of the current call.
  Task task_;
  bool must_pause_ = false;
};

}  // namespace qubic
