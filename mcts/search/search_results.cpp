// The half of Search that reads a finished graph.

#include <algorithm>
#include <cmath>
#include <tuple>

#include "mcts/search/search.h"

namespace qubic {

// A proved win first, and a refuted move last: the slower the better. Between them goes the score
// that the visits can vouch for.
const Search::Edge* Search::best_edge(const Node& node) const {
  const auto merit = [&](const Edge& edge) {
    const Node& child = *edge.child;
    const auto plies = static_cast<float>(child.plies_to_end);
    if (child.proved == Outcome::kLoss) return std::tuple(2, -plies);
    if (child.proved == Outcome::kWin) return std::tuple(-1, plies);
    if (child.proved) return std::tuple(1, 0.0F);
    if (child.visits == 0) return std::tuple(0, edge.prior);
    const float doubt = options_.caution / std::sqrt(static_cast<float>(child.visits));
    return std::tuple(1, -child.estimate.score - doubt);
  };
  const Edge* best = nullptr;
  node.for_each_edge([&](const Edge& edge) {
    if (best == nullptr || merit(edge) >= merit(*best)) best = &edge;
  });
  return best;
}

// The graph knows one way to beat each move, not the fastest, so look again.
Move Search::longest_defence() {
  PerMove<int> plies;
  root_->for_each_edge([&](const Edge& edge) { plies[edge.move] = edge.child->plies_to_end; });
  const MoveSet moves = game_.sensible_moves(root_->position);
  if (!options_.threats) return plies.best_of(moves)[0];
  for (const Move move : moves) {
    const Position next = game_.play(root_->position, move);
    if (game_.outcome(next)) continue;
    const auto win = threats_.find_shortest_win(next, options_.root_threat_nodes);
    // A loss that takes a quiet move to prove is harder to find than any run of threats.
    plies[move] = win ? win->plies() : plies[move] + kMaxCells;
  }
  return plies.best_of(moves)[0];
}

SearchResult Search::summarise() {
  const Node& root = *root_;
  SearchResult result{.chances = root.estimate.chances,
                      .proved = root.proved,
                      .plies_to_end = root.plies_to_end,
                      .simulations = simulations_,
                      .evaluations = evaluations_};
  const Edge* const best = best_edge(root);
  if (root.win) {
    result.best = root.win->first();
  } else if (root.proved == Outcome::kLoss) {
    result.best = longest_defence();
  } else if (best == nullptr || (best->child->refutes_its_move() && !root.untried.empty())) {
    result.best = root.next_untried;
  } else {
    result.best = best->move;
  }

  float total = 0;
  if (!root.proved || root.proved == Outcome::kDraw) {
    root.for_each_edge([&](const Edge& edge) {
      if (edge.child->refutes_its_move()) return;
      total += result.policy[edge.move] = root.proved ? 1 : static_cast<float>(edge.visits);
    });
  }
  if (total == 0) total = result.policy[result.best] = 1;
  for (float& share : result.policy.values) share /= total;
  return result;
}

std::vector<MoveReport> Search::report_moves() const {
  const Node& root = *root_;
  PerMove<MoveReport> reports;
  for (const Move move : game_.legal_moves(root.position)) {
    reports[move] = {.move = move, .prior = root.prior(move)};
    // Unless the root was won at once, a move leaves `untried` only for the graph or as refuted.
    if (!root.win && !root.untried.contains(move)) reports[move].proved = Outcome::kLoss;
  }
  if (root.win) reports[root.win->first()].proved = Outcome::kWin;
  root.for_each_edge([&](const Edge& edge) {
    MoveReport& report = reports[edge.move];
    report.visits = edge.visits;
    report.chances = edge.child->estimate.chances.for_opponent();
    report.proved = edge.child->proved ? std::optional(-*edge.child->proved) : std::nullopt;
  });

  std::vector<MoveReport> ranked;
  for (const Move move : game_.legal_moves(root.position)) {
    MoveReport& report = ranked.emplace_back(reports[move]);
    if (report.proved) report.chances = Chances::certain(*report.proved);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const MoveReport& report) {
    return std::tuple(report.proved.value_or(Outcome::kDraw), report.visits,
                      report.chances.value_or(Chances{}).value(), report.prior);
  });
  return ranked;
}

std::vector<Move> Search::expected_line() const {
  if (root_->win) return threats_.with_blocks(root_->position, *root_->win);
  std::vector<Move> line;
  for (const Edge* edge = best_edge(*root_); edge != nullptr; edge = best_edge(*edge->child)) {
    line.push_back(edge->move);
  }
  return line;
}

}  // namespace qubic
