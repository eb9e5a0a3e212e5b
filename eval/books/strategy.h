#pragma once

#include <functional>
#include <vector>

#include "eval/books/strategy_graph.h"

namespace qubic {

// A choice of moves in a StrategyGraph. It counts the uses of each node, so a position that several
// lines share is one entry, which stays until the last of them is given up.
class BookStrategy {
 public:
  using Node = StrategyGraph::Node;
  using Option = StrategyGraph::Option;
  using Choose = std::function<Option&(Node&)>;

  int entries() const { return entries_; }

  // Uses each of these nodes once more. Those that come into the strategy play what `choose` says,
  // and are returned, each after the nodes below it.
  std::vector<Node*> add(const std::vector<Node*>& nodes, const Choose& choose) {
    std::vector<Node*> added;
    for (Node* const node : nodes) add(*node, choose, added);
    return added;
  }

  // The reverse. Returns the nodes that leave, which still say what they played.
  std::vector<Node*> remove(const std::vector<Node*>& nodes) {
    std::vector<Node*> removed;
    for (Node* const node : nodes) remove(*node, removed);
    return removed;
  }

 private:
  void add(Node& node, const Choose& choose, std::vector<Node*>& added) {
    if (node.uses++ > 0) return;
    entries_ += node.entries;
    node.chosen = &choose(node);
    for (Node* const reply : node.chosen->replies) add(*reply, choose, added);
    added.push_back(&node);
  }

  void remove(Node& node, std::vector<Node*>& removed) {
    if (--node.uses > 0) return;
    entries_ -= node.entries;
    for (Node* const reply : node.chosen->replies) remove(*reply, removed);
    removed.push_back(&node);
  }

  int entries_ = 0;
};

}  // namespace qubic
