#pragma once

#include <algorithm>
#include <bit>
#include <utility>

#include "mcts/search/search.h"

// What running a search (search.cpp) shares with one simulation's way down (descent.cpp).

namespace qubic {

// Holds a node's lock, unless no other thread could want it.
class Search::NodeLock {
 public:
  NodeLock(const Search& search, Node& node)
      : lock_(search.workers_.size() > 1 ? &node.lock : nullptr) {
    take();
  }
  NodeLock(const NodeLock&) = delete;
  NodeLock& operator=(const NodeLock&) = delete;
  ~NodeLock() { let_go(); }

  // Calls `work` with the lock let go.
  template <typename Work>
  auto meanwhile(Work work) {
    SpinLock* const lock = let_go();
    const auto result = work();
    lock_ = lock;
    take();
    return result;
  }

 private:
  void take() {
    if (lock_ != nullptr) lock_->lock();
  }
  SpinLock* let_go() {
    if (lock_ != nullptr) lock_->unlock();
    return std::exchange(lock_, nullptr);
  }

  SpinLock* lock_;
};

// Simulations that are backed up together.
struct Search::Burst {
  // They share their way down only the edges that have many times their number of visits.
  static constexpr int kSize = 16;
  static constexpr int kLeastVisits = 16 * kSize;

  int count = 0;
  Estimate mean;
};

inline void set_untried(SearchNode& node, MoveSet moves) {
  node.untried = moves;
  node.has_untried = !moves.empty();
  // A positive float sorts like its bits, so one integer maximum finds the prior and its move.
  std::uint64_t best = 0;
  for (const Move move : moves) {
    const auto prior = std::bit_cast<std::uint32_t>(node.prior(move));
    best = std::max(best, std::uint64_t{prior} << 16 | move.index());
  }
  node.next_untried = Move(static_cast<int>(best & 0xffff));
}

// MCTS-Solver's rule. Takes in what has been proved of the node's children, by way of this node or
// of another.
inline void review_proofs(SearchNode& node) {
  bool all_proved = !node.has_untried;
  int longest = 0;
  for (SearchEdge* edge = node.first_edge; edge != nullptr; edge = edge->next) {
    const SearchNode& child = *edge->child;
    const std::optional<Outcome> proved =
        child.proved();  // Once: another thread may be proving it.
    all_proved = all_proved && proved;
    if (!proved) continue;
    if (proved == Outcome::kLoss) return node.prove(Outcome::kWin, child.plies_to_end() + 1);
    if (proved == Outcome::kWin) node.live_prior -= std::exchange(edge->prior, 0.0F);
    node.can_draw = node.can_draw || proved == Outcome::kDraw;
    longest = std::max<int>(longest, child.plies_to_end());
  }
  if (all_proved) node.prove(node.can_draw ? Outcome::kDraw : Outcome::kLoss, longest + 1);
}

}  // namespace qubic
