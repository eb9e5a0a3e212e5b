#include "mcts/search/search_graph.h"

#include "support/core/bytes.h"

namespace qubic {

SearchGraph::SearchGraph(const Game& game, std::size_t most_nodes)
    : most_nodes_(most_nodes),
      move_count_(game.move_count()),
      priors_(move_count_),
      slots_(kSlots) {
  fit_in(kSearchBytes);
}

void SearchGraph::fit_in(std::size_t bytes) {
  // A node has priors or a win. Only a root has both.
  const std::size_t each =
      sizeof(Node) + sizeof(Edge) + std::max(move_count_ * sizeof(float), sizeof(ThreatSequence));
  capacity_ = std::min(most_nodes_, bytes / each);
  if (nodes_.room() <= capacity_ + Pool<Node>::kBlockRows) return;
  nodes_ = Pool<Node>();
  edges_ = Pool<Edge>();
  priors_ = Pool<float>(move_count_);
  wins_ = Pool<ThreatSequence>();
}

void SearchGraph::clear() {
  nodes_.clear();
  edges_.clear();
  priors_.clear();
  wins_.clear();
}

SearchGraph::Node* SearchGraph::find(const Position& position) {
  const std::uint32_t index = slot(position);
  return index < nodes_.size() && nodes_[index].position == position ? &nodes_[index] : nullptr;
}

SearchGraph::Node& SearchGraph::add_node(const Position& position) {
  slot(position) = static_cast<std::uint32_t>(nodes_.size());
  return nodes_.add(Node{.position = position});
}

SearchGraph::Edge& SearchGraph::add_edge(Node& parent, Move move, Node& child) {
  parent.first_edge = &edges_.add(
      Edge{.child = &child, .next = parent.first_edge, .prior = parent.prior(move), .move = move});
  return *parent.first_edge;
}

const float* SearchGraph::store(const PerMove<float>& priors) {
  const std::span<float> row = priors_.add_row();
  std::copy_n(priors.values.begin(), row.size(), row.begin());
  return row.data();
}

}  // namespace qubic
