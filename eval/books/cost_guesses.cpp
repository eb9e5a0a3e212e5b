#include "eval/books/cost_guesses.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace qubic {
namespace {

struct GeometricMean {
  double logs = 0;
  int count = 0;

  void add(double value) {
    logs += std::log(std::max(value, 1.0));
    ++count;
  }

  // The prior counts as one more value.
  float with_prior(float prior) const {
    return static_cast<float>(std::exp((logs + std::log(prior)) / (count + 1)));
  }
};

}  // namespace

CostGuesses::CostGuesses(const std::vector<Node*>& strategy) {
  std::unordered_map<const Node*, double> costs;
  std::array<GeometricMean, kPlies> plies{};
  std::array<std::array<GeometricMean, kGrades>, kPlies> grades{};
  for (const Node* const node : strategy) {
    double cost = node->entries;
    for (const Node* const reply : node->chosen->replies) cost += costs[reply] / reply->uses;
    costs[node] = cost;
    plies[node->position.ply()].add(cost);
    grades[node->position.ply()][grade_of(*node)].add(cost);
  }
  for (int ply = 0; ply < kPlies; ++ply) {
    constexpr float kPriorCost = 2;
    float cost = by_ply_[ply] = plies[ply].with_prior(kPriorCost);
    for (int grade = kGrades - 1; grade >= 0; --grade)
      cost = by_grade_[ply][grade] = grades[ply][grade].with_prior(cost);
  }
}

// A strategy holds only won positions, so its means say nothing of the risk that one is not.
float CostGuesses::of(const Node& node) const {
  constexpr float kLeastHope = 0.1F;
  constexpr float kFearOfLosing = 4;
  const float hope = std::max(node.hope, kLeastHope);
  return by_grade_[node.position.ply()][grade_of(node)] / std::pow(hope, kFearOfLosing);
}

// Each grade halves the guide's doubt.
int CostGuesses::grade_of(const Node& node) {
  return std::clamp(-std::ilogb(std::max(1 - node.hope, 1e-6F)) - 1, 0, kGrades - 1);
}

}  // namespace qubic
