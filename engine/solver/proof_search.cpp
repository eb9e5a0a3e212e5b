#include "engine/solver/proof_search.h"

#include <algorithm>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

// These were tuned on the time that proving Qubic takes. They cannot make a proof wrong.
constexpr std::int64_t kThreatNodes = 2000;
constexpr LineWeights kMoveOrder{
    .empty = 16, .own = 30, .own_threat = 16, .opposing = 22, .opposing_threat = 56};
constexpr ProofNumbers kAfterUntriedAttack{.success = 100, .failure = 64};
constexpr ProofNumbers kAfterUntriedDefence{.success = 32, .failure = 100};

constexpr std::uint32_t kImpossible = ProofNumbers::kImpossible;

// Only a settled position may reach kImpossible.
std::uint32_t capped(std::uint64_t number) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, kImpossible - 1));
}

}  // namespace

// A position's moves, best first, and what is known about where they lead.
class ProofSearch::Children {
 public:
  struct Child {
    Move move;
    Position position;
    ProofNumbers numbers;  // For the opponent, who moves there.
    bool quiet = false;
  };

  // The cost of succeeding by a move, from the opponent's failure number after it.
  struct Price {
    std::uint64_t factor = 1;
    std::uint64_t extra = 0;

    std::uint32_t cost(std::uint32_t failure) const {
      return capped(failure * factor / kWhole + extra);
    }
    std::uint32_t failure_costing(std::uint32_t cost) const {
      return cost == kImpossible ? cost : capped(((cost - extra) * kWhole + factor - 1) / factor);
    }
  };

  // The parent's numbers, and the child that is cheapest to succeed with.
  struct Summary {
    ProofNumbers numbers{kImpossible, 0};
    int best = 0;
    Price price;
    std::uint32_t runner_up = kImpossible;
  };

  Children(const ProofSearch& search, Entry& parent)
      : search_(search), parent_(parent), attacking_(parent.position.mover() == search.attacker_) {
    const PerMove<int> scores = score_moves(search.game_, parent.position, kMoveOrder);
    for (const Move move : parent.moves)
      order_[count_++] = move.index() - scores[move] * Move::kCount;
    std::sort(order_.begin(), order_.begin() + count_);
    for (int rank = 0; rank < parent.opened; ++rank) look_up(rank);
  }

  Child& open(int rank) {
    if (rank == parent_.opened) look_up(parent_.opened++);
    return children_[rank];
  }

  Summary summarise() const {
    Summary summary;
    std::uint64_t failure =
        std::uint64_t{untried().success} * std::max(0, count_ - parent_.opened - 1);
    int quiet_moves = 0;
    for (int rank = 0; rank < std::min(count_, parent_.opened + 1); ++rank) {
      const Child child = rank < parent_.opened ? children_[rank] : Child{.numbers = untried()};
      const Price price = price_of(rank, child.quiet ? quiet_moves++ : 0);
      if (child.numbers.failure == 0) return {ProofNumbers::settled(true), rank};
      if (child.numbers.success == 0) continue;
      failure += child.numbers.success;
      const std::uint32_t cost = price.cost(child.numbers.failure);
      summary.runner_up = std::min(summary.runner_up, std::max(cost, summary.numbers.success));
      if (cost < summary.numbers.success) summary = {{cost, 0}, rank, price, summary.runner_up};
    }
    summary.numbers.failure = capped(failure);
    return summary;
  }

 private:
  static constexpr std::uint64_t kWhole = 16;

  ProofNumbers untried() const { return attacking_ ? kAfterUntriedAttack : kAfterUntriedDefence; }

  // Early on many quiet moves win, and their numbers cannot tell them apart. Sharing the work among
  // them is what makes a proof slow, so each after the first costs far more.
  Price price_of(std::uint64_t rank, std::uint64_t earlier_quiet_moves) const {
    if (!attacking_) return {kWhole, 300 * rank};
    return {kWhole + 8 * rank + rank * rank / 2 + 1000 * earlier_quiet_moves};
  }

  void look_up(int rank) {
    const Game& game = search_.game_;
    const Move move(order_[rank] & (Move::kCount - 1));
    const Position position =
        game.symmetries().canonical(game.play(parent_.position, move)).position;
    const Entry* const known = search_.table_.find(position, search_.attacker_);
    children_[rank] = known != nullptr ? Child{move, position, known->numbers, known->quiet}
                                       : Child{move, position, untried()};
  }

  const ProofSearch& search_;
  Entry& parent_;
  bool attacking_;
  int count_ = 0;
  std::array<int, Move::kCount> order_{};  // Sorts by score; the low bits are the move.
  std::array<Child, Move::kCount> children_;
};

std::optional<ProofSearch::Verdict> ProofSearch::prove(const Position& position, Player attacker,
                                                       const Budget& budget) {
  attacker_ = attacker;
  budget_ = budget;
  watch_ = {};
  nodes_at_start_ = nodes_;
  out_of_budget_ = budget.spent(0, watch_);
  if (out_of_budget_) return std::nullopt;

  const auto [canonical, symmetry] = game_.symmetries().canonical(position);
  const Entry root = search(canonical, {kImpossible, kImpossible});
  if (!root.numbers.is_settled()) return std::nullopt;
  return Verdict{(root.numbers.success == 0) == (position.mover() == attacker),
                 symmetry->undo(root.best)};
}

// Searches until one of the position's numbers reaches its limit.
ProofSearch::Entry ProofSearch::search(const Position& position, ProofNumbers limits) {
  const std::int64_t nodes_before = nodes_;
  const Entry* const known = table_.find(position, attacker_);
  Entry entry = known != nullptr ? *known : expand(position);
  if (!entry.numbers.is_settled()) {
    Children children(*this, entry);
    while (true) {
      const auto [numbers, best, price, runner_up] = children.summarise();
      entry.numbers = numbers;
      if (numbers.success == 0) entry.best = children.open(best).move;
      if (numbers.success >= limits.success || numbers.failure >= limits.failure || out_of_budget_)
        break;

      Children::Child& child = children.open(best);
      if (child.numbers.is_settled()) continue;
      // Staying a little past the runner-up saves much going back and forth between the two.
      const std::uint32_t stay = std::min(limits.success, runner_up + runner_up / 4 + 1);
      const Entry found =
          search(child.position,
                 {std::min(kImpossible, limits.failure - numbers.failure + child.numbers.success),
                  price.failure_costing(stay)});
      child.numbers = found.numbers;
      child.quiet = found.quiet;
    }
  }
  entry.work = capped(entry.work + (nodes_ - nodes_before));
  table_.store(entry);
  return entry;
}

ProofSearch::Entry ProofSearch::expand(const Position& position) {
  out_of_budget_ = budget_.spent(++nodes_ - nodes_at_start_, watch_);
  const bool attacking = position.mover() == attacker_;
  Entry entry{.position = position, .attacker = attacker_};
  if (const std::optional<Outcome> outcome = game_.outcome(position)) {
    entry.numbers = ProofNumbers::settled(*outcome >= (attacking ? Outcome::kWin : Outcome::kDraw));
  } else if (const auto win = threats_.find_win(position, kThreatNodes)) {
    entry.numbers = ProofNumbers::settled(true);
    entry.best = win->first();
  } else if (attacking && attacker_has_no_hope(position)) {
    entry.numbers = ProofNumbers::settled(false);
  } else {
    entry.moves = game_.symmetries().distinct_moves(position, game_.viable_moves(position));
    if (!attacking && entry.moves.size() > 1) {
      const auto threat = threats_.find_win_after_pass(position, kThreatNodes);
      entry.quiet = !threat;
      if (threat)
        entry.moves = threats_.safe_moves(
            position, entry.moves - threats_.refuted_by(position, entry.moves, *threat),
            kThreatNodes);
    }
  }
  return entry;
}

// Erdős and Selfridge: a defender who may take any cell can stop every line of an attacker who is
// to move with a potential under a half.
bool ProofSearch::attacker_has_no_hope(const Position& position) const {
  if (!game_.has_forcing_moves()) return false;
  const double potential = line_potential(game_, position, attacker_);
  return game_.rules().gravity ? potential == 0 : potential < 0.5;
}

}  // namespace qubic
