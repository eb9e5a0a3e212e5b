#include "engine/solver/proof_children.h"

#include <algorithm>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

// These were tuned on the time that proving Qubic takes. They cannot make a proof wrong.
constexpr LineWeights kMoveOrder{
    .empty = 16, .own = 30, .own_threat = 16, .opposing = 22, .opposing_threat = 56};
constexpr ProofNumbers kAfterUnopenedAttack{.proof = 100, .disproof = 64};
constexpr ProofNumbers kAfterUnopenedDefence{.proof = 32, .disproof = 100};
constexpr std::uint64_t kSurchargePerDefence = 300;
constexpr std::uint64_t kMarkUpPerAttack = 8;
constexpr std::uint64_t kMarkUpPerQuietAttack = 1000;

}  // namespace

std::uint32_t ProofChildren::EdgeCost::apply(std::uint32_t disproof) const {
  return ProofNumbers::finite(disproof * sixteenths / kUnit + surcharge);
}

std::uint32_t ProofChildren::EdgeCost::invert(std::uint32_t proof) const {
  if (proof == ProofNumbers::kInfinity) return proof;
  return ProofNumbers::finite(((proof - surcharge) * kUnit + sixteenths - 1) / sixteenths);
}

ProofChildren::ProofChildren(const Game& game, const ProofTable& table, ProofTable::Entry& parent,
                             std::span<Child> room)
    : game_(game),
      table_(table),
      parent_(parent),
      attacker_moves_(parent.position.mover() == parent.attacker),
      children_(room) {
  const PerMove<int> scores = score_moves(game, parent.position, kMoveOrder);
  std::array<Move, Move::kCount> order;
  for (const Move move : parent.moves) order[count_++] = move;
  std::sort(order.begin(), order.begin() + count_, [&](Move one, Move two) {
    return scores[one] != scores[two] ? scores[one] > scores[two] : one < two;
  });
  for (int rank = 0; rank < count_; ++rank) children_[rank] = {order[rank]};
  for (int rank = 0; rank < parent.opened; ++rank) look_up(rank);
}

ProofChildren::Selection ProofChildren::select() const {
  const int candidates = std::min(count_, parent_.opened + 1);
  std::uint64_t disproof = std::uint64_t{initial_numbers().proof} * (count_ - candidates);
  Selection best;
  int quiet_moves = 0;
  for (int rank = 0; rank < candidates; ++rank) {
    const Child& child = children_[rank];
    const ProofNumbers numbers = rank < parent_.opened ? child.numbers : initial_numbers();
    const EdgeCost cost = edge_cost(rank, child.quiet ? quiet_moves++ : 0);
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
  assert(rank <= parent_.opened && rank < count_);
  if (rank == parent_.opened) look_up(parent_.opened++);
  return children_[rank];
}

ProofNumbers ProofChildren::initial_numbers() const {
  return attacker_moves_ ? kAfterUnopenedAttack : kAfterUnopenedDefence;
}

// Early on many quiet attacks win, and their numbers cannot tell them apart. Sharing the work among
// them is what makes a proof slow, so each after the first costs far more.
ProofChildren::EdgeCost ProofChildren::edge_cost(std::uint64_t rank,
                                                 std::uint64_t earlier_quiet_moves) const {
  if (!attacker_moves_) return {.surcharge = kSurchargePerDefence * rank};
  return {.sixteenths = EdgeCost::kUnit + kMarkUpPerAttack * rank + rank * rank / 2 +
                        kMarkUpPerQuietAttack * earlier_quiet_moves};
}

void ProofChildren::look_up(int rank) {
  Child& child = children_[rank];
  child.position = game_.symmetries().canonical(game_.play(parent_.position, child.move)).position;
  const ProofTable::Entry* const known = table_.find(child.position, parent_.attacker);
  child.numbers = known != nullptr ? known->numbers : initial_numbers();
  child.quiet = known != nullptr && known->quiet;
}

}  // namespace qubic
