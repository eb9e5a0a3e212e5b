#include "engine/solver/proof_children.h"

#include <algorithm>
#include <utility>

namespace qubic {

ProofChildren::ProofChildren(const Game& game, const ProofTeam& team, ProofTable::Entry& parent,
                             std::span<Child> room)
    : game_(game),
      team_(team),
      parent_(parent),
      attacker_moves_(parent.attacker_moves()),
      initial_numbers_(parent.heuristics.initial_numbers(attacker_moves_)),
      children_(room.first(parent.moves.size())) {
  for (const Move move : parent.heuristics.advised(parent.moves.size()))
    children_[ranked_++].move = move;
  const int opened = parent.opened;
  parent.opened = 0;
  for (int rank = 0; rank < opened; ++rank) open(rank);
}

ProofChildren::Selection ProofChildren::select() const {
  const int count = static_cast<int>(children_.size());
  const int candidates = std::min<int>(count, parent_.opened + 1);
  std::uint64_t disproof = std::uint64_t{initial_numbers_.proof} * (count - candidates);
  Selection best;
  int quiet_moves = 0;
  for (int rank = 0; rank < candidates; ++rank) {
    const bool is_open = rank < parent_.opened;
    const ProofNumbers numbers = is_open ? children_[rank].numbers : initial_numbers_;
    const EdgeCost cost = parent_.heuristics.edge_cost(
        attacker_moves_, rank, is_open && children_[rank].quiet ? quiet_moves++ : 0);
    if (numbers.is_disproved()) return {ProofNumbers::solved(true), rank};
    if (numbers.is_proved()) continue;  // The move fails.

    disproof += numbers.proof;
    const std::uint32_t proof = cost.apply(numbers.disproof);
    best.second_best = std::min(best.second_best, std::max(proof, best.parent.proof));
    if (proof >= best.parent.proof) continue;
    best.parent.proof = proof;
    best.rank = rank;
    best.cost = cost;
  }
  best.parent.disproof = ProofNumbers::finite(disproof);
  return best;
}

ProofChildren::Child& ProofChildren::open(int rank) {
  assert(rank <= parent_.opened && rank < std::ssize(children_));
  Child& child = children_[rank];
  if (rank < parent_.opened) return child;
  ++parent_.opened;
  if (rank == ranked_) rank_the_rest();
  const Position next = game_.play(parent_.position, child.move);
  child = {child.move, game_.symmetries().canonical(next).position, initial_numbers_};
  look_up(child);
  return child;
}

void ProofChildren::refresh() {
  for (Child& child : children_.first(parent_.opened)) {
    if (!child.numbers.is_solved()) look_up(child);
  }
}

std::optional<int> ProofChildren::rank_beside_others(int most_proving) {
  if (!parent_.heuristics.expects_failure(attacker_moves_) ||
      !team_.paths.is_visited(open(most_proving).position))
    return std::nullopt;
  for (int rank = 0; rank < std::ssize(children_); ++rank) {
    const Child& child = open(rank);
    if (!child.numbers.is_solved() && !team_.paths.is_visited(child.position)) return rank;
  }
  return std::nullopt;
}

void ProofChildren::rank_the_rest() {
  std::array<Move, Move::kCount> order;
  parent_.heuristics.rank(game_, parent_.position, parent_.moves, order);
  for (; ranked_ < std::ssize(children_); ++ranked_) children_[ranked_].move = order[ranked_];
}

void ProofChildren::look_up(Child& child) const {
  if (const auto known = team_.table.findings(child.position, parent_.attacker)) {
    child.numbers = known->numbers;
    child.quiet = known->quiet;
  }
}

}  // namespace qubic
