#pragma once

#include <optional>

#include "eval/books/cost_guesses.h"
#include "support/core/deadline.h"

namespace qubic {

// Best-first search (AO*) for a cheap way to win from a node. A plan costs its entries, counted as
// a tree. Nodes that the strategy uses are free, and unexplored ones cost a share of their guess.
class Planner {
 public:
  using Node = StrategyGraph::Node;
  using Option = StrategyGraph::Option;

  struct Options {
    float share_of_guess = 1;    // The smaller, the wider and slower the search.
    double moves_per_entry = 1;  // How many a search may examine, for each entry of its limit.
    std::size_t most_bytes = 0;
    Deadline deadline;
  };

  explicit Planner(StrategyGraph& graph) : graph_(graph) {}

  void start_pass(const CostGuesses& guesses, Options options);

  // A move, not among `barred`, that is proved to win with at most `limit` entries after it. Below
  // it, each node that the strategy lacks has its move in `cheapest`.
  Option* find_plan(Node& node, MoveSet barred, float limit);

 private:
  struct Choice {
    Option* best = nullptr;
    float cost;
    float second_cost;
    bool is_proved = false;
  };

  bool must_stop() const;
  Choice choose(Node& node, MoveSet barred);
  Choice deepen(Node& node, MoveSet barred, float limit);
  void survey(Node& node);
  void settle(Node& node, const Choice& choice) const;
  float cost_of(const Node& node, const Option& option);

  StrategyGraph& graph_;
  std::optional<CostGuesses> guesses_;
  Options options_;
  double moves_left_ = 0;
  std::int64_t survey_ = 0;  // Costs depend on the strategy, so each search works them out anew.
};

}  // namespace qubic
