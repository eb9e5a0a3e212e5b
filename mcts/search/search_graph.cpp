#include "mcts/search/search_graph.h"

namespace qubic {

SearchGraph::SearchGraph(std::size_t capacity) : capacity_(capacity), slots_(kSlots) {
  // Pages cost memory only once they are reached.
  const std::size_t room = capacity + Move::kCount;
  nodes_.reserve(room);
  edges_.reserve(room);
  priors_.reserve(room);
}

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
  assert(nodes_.size() < nodes_.capacity());
  slot(position) = static_cast<std::uint32_t>(nodes_.size());
  return nodes_.emplace_back(Node{.position = position});
}

SearchGraph::Edge& SearchGraph::add_edge(Node& parent, Move move, Node& child) {
  assert(edges_.size() < edges_.capacity());
  parent.first_edge = &edges_.emplace_back(Edge{
      .child = &child, .next = parent.first_edge, .prior = (*parent.priors)[move], .move = move});
  return *parent.first_edge;
}

const PerMove<float>* SearchGraph::store(const PerMove<float>& priors) {
  assert(priors_.size() < priors_.capacity());
  return &priors_.emplace_back(priors);
}

}  // namespace qubic
