#pragma once

#include <array>
#include <vector>

#include "eval/books/strategy_graph.h"

namespace qubic {

// How many entries a position will probably take, learned from a strategy: the geometric mean over
// its positions with as many marks, of which the guide is as sure.
class CostGuesses {
 public:
  using Node = StrategyGraph::Node;

  // A whole strategy, each node after those below it.
  explicit CostGuesses(const std::vector<Node*>& strategy);

  float of(const Node& node) const;

  // For a position that is not yet known.
  float at_ply(int ply) const { return by_ply_[ply]; }

 private:
  static constexpr int kGrades = 12;
  static constexpr int kPlies = kMaxCells + 2;

  static int grade_of(const Node& node);

  std::array<float, kPlies> by_ply_{};
  std::array<std::array<float, kGrades>, kPlies> by_grade_{};
};

}  // namespace qubic
