#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "engine/tactics/threat_search.h"
#include "mcts/search/estimate.h"
#include "support/core/pool.h"

namespace qubic {

// What a search has learned. A transposition table lets the orders of moves that lead to one
// position share its node.
// References stay valid until it is cleared, and its memory follows its size.
class SearchGraph {
 public:
  struct Edge;

  struct Node {
    Position position;
    MoveSet untried;
    Edge* first_edge = nullptr;
    const float* priors = nullptr;  // By move index.
    float live_prior = 1;           // The sum of the priors of the moves not refuted yet.
    int visits = 0;
    Estimate estimate;      // The mean over the visits.
    Move next_untried;      // The untried move with the highest prior.
    bool pending = false;   // A thread is examining it, and nothing else is known yet.
    bool can_draw = false;  // One of its moves is proved to draw.
    std::optional<Outcome> proved;
    std::uint16_t plies_to_end = 0;       // Once proved.
    const ThreatSequence* win = nullptr;  // If that is the proof.

    float prior(Move move) const { return priors[move.index()]; }
    bool refutes_its_move() const { return proved == Outcome::kWin; }

    void add_visits(int count, Estimate found) {
      visits += count;
      estimate = estimate.towards(found, static_cast<float>(count) / static_cast<float>(visits));
    }

    template <typename Visit>
    void for_each_edge(Visit visit) const {
      for (Edge* edge = first_edge; edge != nullptr; edge = edge->next) visit(*edge);
    }
  };

  struct Edge {
    Node* child = nullptr;
    Edge* next = nullptr;
    float prior = 0;  // Zero once the move is refuted.
    int visits = 0;
    int descents = 0;  // Under way through it.
    Move move;
  };

  // It is full at `most_nodes`, or when it takes kSearchBytes.
  SearchGraph(const Game& game, std::size_t most_nodes);
  SearchGraph(const SearchGraph&) = delete;
  SearchGraph& operator=(const SearchGraph&) = delete;

  // From now on it is full at these bytes. If it has ever taken more, it is cleared.
  void fit_in(std::size_t bytes);

  bool is_full() const { return size() >= capacity_; }
  bool is_half_full() const { return size() >= capacity_ / 2; }
  void clear();

  // The newest node for the position. A slot of the table holds one position, so a large graph
  // loses track of some and makes second nodes for them, which costs only time.
  Node* find(const Position& position);

  Node& add_node(const Position& position);
  Edge& add_edge(Node& parent, Move move, Node& child);
  const float* store(const PerMove<float>& priors);
  const ThreatSequence* store(const ThreatSequence& win) { return &wins_.add(win); }

 private:
  std::size_t size() const { return std::max({nodes_.size(), edges_.size(), priors_.size()}); }
  std::uint32_t& slot(const Position& position) { return slots_[position.hash() % kSlots]; }

  static constexpr std::size_t kSlots = 1 << 16;

  std::size_t most_nodes_;
  std::size_t move_count_;
  std::size_t capacity_ = 0;
  Pool<Node> nodes_;
  Pool<Edge> edges_;
  Pool<float> priors_;
  Pool<ThreatSequence> wins_;
  std::vector<std::uint32_t> slots_;  // Indexes into nodes_. `find` sees through stale ones.
};

}  // namespace qubic
