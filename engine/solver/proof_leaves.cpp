#include "engine/solver/proof_leaves.h"

#include <algorithm>

#include "engine/solver/pairing.h"
#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

constexpr std::int64_t kThreatNodes = 2000;  // For each threat search.
constexpr int kMostMovesInAnEnding = 30;
constexpr std::int64_t kMostNodesForAnEnding = 4000;

// Under gravity the threat search is so quick that the guide takes most of a node's time.
constexpr std::int64_t kNodesForGuidingUnderGravity = 4;

Outcome goal_in(const ProofTable::Entry& entry) {
  return entry.attacker_moves() ? Outcome::kWin : Outcome::kDraw;
}

}  // namespace

ProofLeaves::Entry ProofLeaves::expand(const Position& position, Player attacker,
                                       const Entry* parent, std::int64_t most_nodes) {
  // Such a defence was kept because the threat search found no win after it.
  const bool is_screened = guide_ && parent != nullptr && !parent->attacker_moves() &&
                           !parent->quiet && parent->moves.size() > 1;
  Entry entry{{.work = 1, .attacker = attacker}, position};
  if (const std::optional<Outcome> outcome = game_.outcome(position)) {
    entry.numbers = ProofNumbers::solved(*outcome >= goal_in(entry));
  } else if (const auto win = threats_.find_win(position, is_screened ? 0 : kThreatNodes)) {
    entry.numbers = ProofNumbers::solved(true);
    entry.best = win->first();
  } else if (entry.attacker_moves() && attacker_has_no_hope(entry)) {
    entry.numbers = ProofNumbers::solved(false);
  } else if (!solve_ending(entry, most_nodes)) {
    entry.moves = game_.symmetries().distinct_moves(position, game_.viable_moves(position));
    if (!entry.attacker_moves() && entry.moves.size() > 1) drop_refuted_defences(entry);
    if (guide_ && !entry.moves.empty()) ask_guide(entry, most_nodes);
  }
  return entry;
}

// Erdős and Selfridge: a defender who may take any cell can stop every line of an attacker who is
// to move with a potential under a half.
bool ProofLeaves::attacker_has_no_hope(const Entry& entry) const {
  if (game_.rules().wild) return false;
  if (game_.rules().misere) return can_be_mirrored(game_, entry.position);
  const double potential = line_potential(game_, entry.position, entry.attacker);
  if (game_.rules().gravity) return potential == 0;
  // Until an open board is half full, the search for a pairing is slow and all but hopeless.
  const bool is_wide_open =
      game_.rules().has_open_board() && 2 * entry.position.ply() < game_.board().cell_count();
  return potential < 0.5 ||
         (!is_wide_open && can_be_stopped_by_pairing(game_, entry.position, entry.attacker));
}

bool ProofLeaves::solve_ending(Entry& entry, std::int64_t most_nodes) {
  if (!team_.endings) return false;
  const int moves_left = game_.board().cell_count() - entry.position.ply();
  if (moves_left > kMostMovesInAnEnding) return false;

  const std::int64_t nodes = std::min(most_nodes - 1, kMostNodesForAnEnding);
  const GravitySearch::Answer answer =
      team_.endings->search(entry.position, goal_in(entry), nodes * kEndingNodesPerNode);
  entry.work = ProofNumbers::finite(1 + answer.nodes / kEndingNodesPerNode);
  if (!answer.reaches_goal) return false;
  entry.numbers = ProofNumbers::solved(*answer.reaches_goal);
  entry.best = answer.move;
  return true;
}

void ProofLeaves::ask_guide(Entry& entry, std::int64_t most_nodes) {
  if (entry.moves.size() == 1) {
    entry.heuristics = MoveHeuristics::forced(entry.moves[0]);
    return;
  }
  entry.heuristics =
      MoveHeuristics(guide_->evaluate(entry.position), entry.moves, entry.attacker_moves());
  if (game_.rules().gravity)
    entry.work =
        ProofNumbers::finite(std::min(most_nodes, entry.work + kNodesForGuidingUnderGravity));
}

// A null move shows what the attacker threatens. Most defences lose to that same sequence.
void ProofLeaves::drop_refuted_defences(Entry& entry) {
  const std::optional<MoveSet> parries =
      threats_.parries(entry.position, entry.moves, kThreatNodes);
  entry.quiet = !parries;
  if (parries) entry.moves = threats_.safe_moves(entry.position, *parries, kThreatNodes);
}

}  // namespace qubic
