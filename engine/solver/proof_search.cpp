#include "engine/solver/proof_search.h"

#include <algorithm>

#include "engine/solver/proof_children.h"
#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

constexpr std::int64_t kThreatNodes = 2000;  // For each threat search.

// A child is searched for as long as it stays the most proving one, and its parent stays under its
// own thresholds. The parent's proof is the child's disproof, and the other way round.
ProofNumbers thresholds_for_child(ProofNumbers parents, const ProofChildren::Selection& selection,
                                  ProofNumbers child) {
  // The 1 + epsilon trick: going a quarter past the second best saves much going back and forth.
  const std::uint32_t past_second_best = selection.second_best + selection.second_best / 4 + 1;
  const std::uint32_t disproof_to_spare = parents.disproof - selection.parent.disproof;
  return {.proof = std::min(ProofNumbers::kInfinity, child.proof + disproof_to_spare),
          .disproof = selection.cost.invert(std::min(parents.proof, past_second_best))};
}

}  // namespace

std::optional<ProofSearch::Verdict> ProofSearch::prove(const Position& position, Player attacker,
                                                       const Budget& budget) {
  attacker_ = attacker;
  budget_ = budget;
  watch_ = {};
  threats_.hurry_after(budget.deadline(watch_));
  nodes_at_start_ = nodes_;
  out_of_budget_ = budget.spent(0, watch_);
  if (out_of_budget_) return std::nullopt;

  const auto [canonical, symmetry] = game_.symmetries().canonical(position);
  const Entry root = search(canonical, {ProofNumbers::kInfinity, ProofNumbers::kInfinity});
  if (!root.numbers.is_solved()) return std::nullopt;
  return Verdict{.attacker_wins = root.numbers.is_proved() == (position.mover() == attacker),
                 .move = symmetry->undo(root.best)};
}

// Nagai's multiple iterative deepening (MID): returns once one of the position's numbers has
// reached its threshold. A solved position has an infinite number, and so has reached any.
ProofSearch::Entry ProofSearch::search(const Position& position, ProofNumbers thresholds) {
  const std::int64_t nodes_before = nodes_;
  const Entry* const known = table_.find(position, attacker_);
  Entry entry = known != nullptr ? *known : expand(position);
  if (!entry.numbers.is_solved()) search_children(entry, thresholds);
  entry.work = ProofNumbers::finite(entry.work + (nodes_ - nodes_before));
  table_.store(entry);
  return entry;
}

void ProofSearch::search_children(Entry& entry, ProofNumbers thresholds) {
  std::vector<ProofChildren::Child>& room = children_by_ply_[entry.position.ply()];
  room.resize(game_.move_count());
  ProofChildren children(game_, table_, entry, room);
  while (true) {
    const ProofChildren::Selection selection = children.select();
    entry.numbers = selection.parent;
    if (entry.numbers.is_proved()) entry.best = children.open(selection.rank).move;
    if (entry.numbers.proof >= thresholds.proof || entry.numbers.disproof >= thresholds.disproof ||
        out_of_budget_) {
      return;
    }

    ProofChildren::Child& child = children.open(selection.rank);
    if (child.numbers.is_solved()) continue;  // Just opened, and the table knew it.
    const Entry found =
        search(child.position, thresholds_for_child(thresholds, selection, child.numbers));
    child.numbers = found.numbers;
    child.quiet = found.quiet;
  }
}

// Solves a leaf if the rules or the threat search can, and otherwise lists its moves.
ProofSearch::Entry ProofSearch::expand(const Position& position) {
  out_of_budget_ = budget_.spent(++nodes_ - nodes_at_start_, watch_);
  const bool attacker_moves = position.mover() == attacker_;
  Entry entry{.position = position, .attacker = attacker_};
  if (const std::optional<Outcome> outcome = game_.outcome(position)) {
    const Outcome goal = attacker_moves ? Outcome::kWin : Outcome::kDraw;
    entry.numbers = ProofNumbers::solved(*outcome >= goal);
  } else if (const auto win = threats_.find_win(position, kThreatNodes)) {
    entry.numbers = ProofNumbers::solved(true);
    entry.best = win->first();
  } else if (attacker_moves && attacker_has_no_hope(position)) {
    entry.numbers = ProofNumbers::solved(false);
  } else {
    entry.moves = game_.symmetries().distinct_moves(position, game_.viable_moves(position));
    if (!attacker_moves && entry.moves.size() > 1) drop_refuted_defences(entry);
  }
  return entry;
}

// A null move shows what the attacker threatens. Most defences lose to that same sequence.
void ProofSearch::drop_refuted_defences(Entry& entry) {
  const auto threat = threats_.find_win_after_pass(entry.position, kThreatNodes);
  entry.quiet = !threat;
  if (!threat) return;
  const MoveSet unrefuted = entry.moves - threats_.refuted_by(entry.position, entry.moves, *threat);
  entry.moves = threats_.safe_moves(entry.position, unrefuted, kThreatNodes);
}

// Erdős and Selfridge: a defender who may take any cell can stop every line of an attacker who is
// to move with a potential under a half.
bool ProofSearch::attacker_has_no_hope(const Position& position) const {
  if (!game_.has_forcing_moves()) return false;
  const double potential = line_potential(game_, position, attacker_);
  return game_.rules().gravity ? potential == 0 : potential < 0.5;
}

}  // namespace qubic
