#include "mcts/search/search_graph.h"

#include <algorithm>

#include "support/core/bytes.h"

namespace qubic {
namespace {

constexpr std::size_t kFirstGraphSlots = 1 << 12;
constexpr std::size_t kGraphGrowth = 4;

}  // namespace

SearchGraph::SearchGraph(const Game& game, std::size_t most_nodes, int threads)
    : most_nodes_(most_nodes), move_count_(game.move_count()), slots_(kFirstGraphSlots) {
  while (std::ssize(shares_) < threads) shares_.emplace_back(move_count_);
  fit_in(kSearchBytes);
}

void SearchGraph::fit_in(std::size_t bytes) {
  // A node has priors or a win. Only a root has both.
  const std::size_t each = sizeof(SearchNode) + sizeof(SearchEdge) +
                           2 * kGraphGrowth * sizeof(SearchNode*) +
                           std::max(move_count_ * sizeof(float), sizeof(ThreatSequence));
  capacity_each_ = std::min(most_nodes_, bytes / each) / shares_.size();
  const auto fits = [&](const Share& share) {
    return share.nodes.room() <= capacity_each_ + Pool<SearchNode>::kBlockRows;
  };
  if (std::ranges::all_of(shares_, fits)) return;
  for (Share& share : shares_) share = Share(move_count_);
  slots_ = Slots(kFirstGraphSlots);
}

bool SearchGraph::is_half_full() const {
  return std::ranges::any_of(
      shares_, [&](const Share& share) { return 2 * share.size() >= capacity_each_; });
}

void SearchGraph::clear() {
  for (Share& share : shares_) {
    for (std::size_t index = 0; index < share.nodes.size(); ++index)
      slot_of(share.nodes[index].position).store(nullptr, std::memory_order_relaxed);
    share.nodes.clear();
    share.edges.clear();
    share.priors.clear();
    share.wins.clear();
  }
}

void SearchGraph::make_room() {
  const std::size_t size = kGraphGrowth * slots_.size();
  slots_ = Slots();  // So that the old and the new never take memory together.
  slots_ = Slots(size);
  for (Share& share : shares_) {
    for (std::size_t index = 0; index < share.nodes.size(); ++index) enter(share.nodes[index]);
  }
}

SearchNode* SearchGraph::find(const Position& position) {
  SearchNode* node = slot_of(position).load(std::memory_order_acquire);
  while (node != nullptr && node->position != position) node = node->next_in_slot;
  return node;
}

// Two threads may add one position at once. It then has two nodes, which costs only time.
void SearchGraph::enter(SearchNode& node) {
  std::atomic<SearchNode*>& slot = slot_of(node.position);
  node.next_in_slot = slot.load(std::memory_order_acquire);
  while (!slot.compare_exchange_weak(node.next_in_slot, &node, std::memory_order_acq_rel)) {
  }
}

SearchNode& SearchGraph::add_node(int thread, const Position& position) {
  SearchNode& node = shares_[thread].nodes.add(position);
  enter(node);
  return node;
}

SearchEdge& SearchGraph::add_edge(int thread, SearchNode& parent, Move move, SearchNode& child) {
  parent.first_edge = &shares_[thread].edges.add(SearchEdge{
      .child = &child, .next = parent.first_edge, .prior = parent.prior(move), .move = move});
  return *parent.first_edge;
}

const float* SearchGraph::store(int thread, const PerMove<float>& priors) {
  const std::span<float> row = shares_[thread].priors.add_row();
  std::copy_n(priors.values.begin(), row.size(), row.begin());
  return row.data();
}

}  // namespace qubic
