#include "mcts/search/search_graph.h"

namespace qubic {

SearchGraph::SearchGraph(std::size_t capacity) : capacity_(capacity), slots_(kSlots) {}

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
  parent.first_edge = &edges_.add(Edge{
      .child = &child, .next = parent.first_edge, .prior = (*parent.priors)[move], .move = move});
  return *parent.first_edge;
}

const PerMove<float>* SearchGraph::store(const PerMove<float>& priors) {
  return &priors_.add(priors);
}

}  // namespace qubic
