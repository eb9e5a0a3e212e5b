#pragma once

#include <memory>

#include "engine/solver/proof_team.h"
#include "engine/tactics/threat_search.h"

namespace qubic {

// Expands the leaves of a proof: solves one if a quick argument can, and otherwise lists its moves.
// One instance serves one thread.
class ProofLeaves {
 public:
  // Alpha-beta's nodes count as a fraction of one, so that a node takes much the same time.
  static constexpr std::int64_t kEndingNodesPerNode = 16;

  // The guide may be null.
  ProofLeaves(const Game& game, ProofTeam& team, std::unique_ptr<Evaluator> guide)
      : game_(game),
        team_(team),
        guide_(std::move(guide)),
        threats_(game, ThreatShortcut::kNoIdleThreats) {}

  void hurry_after(Deadline deadline) { threats_.hurry_after(std::move(deadline)); }

  // The entry's `work` is the nodes that this took, from 1 to `most_nodes`. The root has no parent.
  ProofTable::Entry expand(const Position& position, Player attacker,
                           const ProofTable::Entry* parent, std::int64_t most_nodes);

 private:
  using Entry = ProofTable::Entry;

  bool attacker_has_no_hope(const Entry& entry) const;
  bool solve_ending(Entry& entry, std::int64_t most_nodes);
  void ask_guide(Entry& entry, std::int64_t most_nodes);
  void drop_refuted_defences(Entry& entry);

  const Game& game_;
  ProofTeam& team_;
  std::unique_ptr<Evaluator> guide_;
  ThreatSearch threats_;
};

}  // namespace qubic
