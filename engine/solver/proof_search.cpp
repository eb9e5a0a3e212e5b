#include "engine/solver/proof_search.h"

#include <algorithm>

namespace qubic {
namespace {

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

// A child that is taken up beside the most proving one is searched until it looks far harder.
ProofNumbers thresholds_beside_others(ProofNumbers child) {
  constexpr std::uint64_t kTimesHarder = 8;
  return {ProofNumbers::finite(kTimesHarder * child.proof) + 1, ProofNumbers::kInfinity};
}

}  // namespace

std::optional<ProofSearch::Verdict> ProofSearch::prove(const Task& task) {
  task_ = task;
  team_.paths.start(thread_);
  leaves_.hurry_after(task.deadline);
  check_limits();
  if (must_pause_) return std::nullopt;

  const auto [canonical, symmetry] = game_.symmetries().canonical(task.position);
  const Entry root = search(canonical, nullptr, {ProofNumbers::kInfinity, ProofNumbers::kInfinity});
  if (!root.numbers.is_solved()) return std::nullopt;
  return Verdict{.attacker_wins = root.numbers.is_proved() == root.attacker_moves(),
                 .move = symmetry->undo(root.best)};
}

// Nagai's multiple iterative deepening (MID): returns once one of the position's numbers has
// reached its threshold. A solved position has an infinite number, and so has reached any.
ProofSearch::Entry ProofSearch::search(const Position& position, const Entry* parent,
                                       ProofNumbers thresholds) {
  if (task_.is_shared) team_.paths.enter(thread_, position);
  Entry entry = look_up_or_expand(position, parent);
  const std::int64_t nodes_before = own_nodes_;
  if (!entry.numbers.is_solved()) search_children(entry, thresholds);
  entry.work = ProofNumbers::finite(entry.work + (own_nodes_ - nodes_before));
  entry = team_.table.store(entry);
  if (!task_.is_shared) return entry;
  team_.paths.leave(thread_, position);
  if (entry.numbers.is_solved()) team_.paths.recall_from(position);
  return entry;
}

ProofSearch::Entry ProofSearch::look_up_or_expand(const Position& position, const Entry* parent) {
  const std::optional<Entry> known = team_.table.find(position, task_.attacker);
  if (known && (known->numbers.is_solved() || !known->moves.empty())) return *known;
  Entry entry = leaves_.expand(position, task_.attacker, parent,
                               std::max<std::int64_t>(1, task_.stop_at - team_.nodes));
  own_nodes_ += entry.work;
  team_.nodes += entry.work;
  check_limits();
  if (known) entry.work = known->work;
  return entry;
}

void ProofSearch::search_children(Entry& entry, ProofNumbers thresholds) {
  const int ply = entry.position.ply();
  children_by_ply_[ply].resize(game_.move_count());
  ProofChildren children(game_, team_, entry, children_by_ply_[ply]);
  while (true) {
    const ProofChildren::Selection selection = children.select();
    entry.numbers = selection.parent;
    if (entry.numbers.is_proved()) entry.best = children.open(selection.rank).move;
    if (entry.numbers.proof >= thresholds.proof || entry.numbers.disproof >= thresholds.disproof ||
        must_pause_ || team_.paths.must_leave(thread_, ply)) {
      return;
    }

    const auto aside = task_.is_shared ? children.rank_beside_others(selection.rank) : std::nullopt;
    ProofChildren::Child& child = children.open(aside.value_or(selection.rank));
    if (child.numbers.is_solved()) continue;  // Just opened, and the table knew it.
    const Entry found = search(child.position, &entry,
                               aside ? thresholds_beside_others(child.numbers)
                                     : thresholds_for_child(thresholds, selection, child.numbers));
    child.numbers = found.numbers;
    child.quiet = found.quiet;
    if (task_.is_shared) children.refresh();
  }
}

void ProofSearch::check_limits() {
  must_pause_ = team_.nodes >= task_.pause_at || task_.deadline.has_passed();
}

}  // namespace qubic
