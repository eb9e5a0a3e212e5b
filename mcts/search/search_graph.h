#pragma once

#include <atomic>
#include <vector>

#include "engine/rules/game.h"
#include "mcts/search/search_node.h"
#include "support/core/pool.h"

namespace qubic {

// What a search has learned. A transposition table lets the orders of moves that lead to one
// position share its node. References stay valid until it is cleared, and its memory follows its
// size.
//
// Threads may find and add at once, each in its own share of the memory. The rest needs them all to
// have stopped.
class SearchGraph {
 public:
  // It is full at `most_nodes`, or when it takes kSearchBytes.
  SearchGraph(const Game& game, std::size_t most_nodes, int threads);

  // From now on it is full at these bytes. If it has ever taken more, it is cleared.
  void fit_in(std::size_t bytes);

  bool is_full(int thread) const { return shares_[thread].size() >= capacity_each_; }
  bool is_half_full() const;
  void clear();

  // A crowded table still finds every position, but slowly. `make_room` enlarges it.
  bool is_crowded(int thread) const {
    return 2 * shares_[thread].nodes.size() * shares_.size() > slots_.size();
  }
  void make_room();

  // The newest node for the position.
  SearchNode* find(const Position& position);

  SearchNode& add_node(int thread, const Position& position);
  SearchEdge& add_edge(int thread, SearchNode& parent, Move move, SearchNode& child);
  const float* store(int thread, const PerMove<float>& priors);
  const ThreatSequence* store(int thread, const ThreatSequence& win) {
    return &shares_[thread].wins.add(win);
  }

 private:
  struct alignas(64) Share {
    explicit Share(std::size_t move_count) : priors(move_count) {}
    std::size_t size() const { return std::max({nodes.size(), edges.size(), priors.size()}); }

    Pool<SearchNode> nodes;
    Pool<SearchEdge> edges;
    Pool<float> priors;
    Pool<ThreatSequence> wins;
  };
  using Slots = std::vector<std::atomic<SearchNode*>>;  // Each starts a chain of nodes.

  std::atomic<SearchNode*>& slot_of(const Position& position) {
    return slots_[position.hash() & (slots_.size() - 1)];
  }
  void enter(SearchNode& node);

  std::size_t most_nodes_;
  std::size_t move_count_;
  std::size_t capacity_each_ = 0;
  std::vector<Share> shares_;
  Slots slots_;
};

}  // namespace qubic
