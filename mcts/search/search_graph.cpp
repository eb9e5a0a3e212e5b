#include "mcts/search/search_graph.h"

#include "support/core/bytes.h"

namespace qubic {

SearchGraph::SearchGraph(const Game& game, std::size_t most_nodes)
    : capacity_(std::min(most_nodes, kSearchBytes / (sizeof(Node) + sizeof(Edge) +
                                                     game.move_count() * sizeof(float)))),
      priors_(game.move_count()),
      slots_(kSlots) {}

void SearchGraph::clear() {
  nodes_.clear();
  edges_.clear();
  priors_.clear();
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
