// The half of Search that reads a finished tree.

#include <algorithm>
#include <tuple>

#include "mcts/search.h"

namespace qubic {

Search::NodeIndex Search::best_child(const Node& node) const {
  // A proved win first, a refuted move last and the slower the better, else the most visited.
  const auto merit = [](const Node& child) {
    if (child.proved == Outcome::kLoss) return std::tuple(1, -child.plies_to_end, 0.0F);
    if (child.proved == Outcome::kWin) return std::tuple(-1, +child.plies_to_end, 0.0F);
    return std::tuple(0, child.visits, -child.chances.value());
  };
  NodeIndex best = kNone;
  for_each_child(node, [&](NodeIndex index, const Node& child) {
    if (best == kNone || merit(child) >= merit(nodes_[best])) best = index;
  });
  return best;
}

// The tree knows one way to beat each move, not the fastest, so look again.
Move Search::longest_defence() {
  PerMove<int> plies;
  for_each_child(nodes_[kRoot],
                 [&](NodeIndex, const Node& child) { plies[child.move] = child.plies_to_end; });
  const MoveSet moves = game_.sensible_moves(root_position_);
  if (!options_.threats) return plies.best_of(moves)[0];
  for (const Move move : moves) {
    const Position next = game_.play(root_position_, move);
    if (game_.outcome(next)) continue;
    const auto win = threats_.find_shortest_win(next, options_.root_threat_nodes);
    // A loss that takes a quiet move to prove is harder to find than any run of threats.
    plies[move] = win ? win->plies() : plies[move] + kMaxCells;
  }
  return plies.best_of(moves)[0];
}

SearchResult Search::summarise() {
  const Node& root = nodes_[kRoot];
  SearchResult result{.chances = root.chances,
                      .proved = root.proved,
                      .simulations = simulations_,
                      .evaluations = 1 + leaves_.evaluations() - evaluations_before_};
  const NodeIndex best = best_child(root);
  if (root_win_) {
    result.best = root_win_->first();
  } else if (root.proved == Outcome::kLoss) {
    result.best = longest_defence();
  } else if (best == kNone || (nodes_[best].refutes_its_move() && !root.untried.empty())) {
    result.best = root.next_untried;
  } else {
    result.best = nodes_[best].move;
  }

  float total = 0;
  if (!root.proved || root.proved == Outcome::kDraw) {
    for_each_child(root, [&](NodeIndex, const Node& child) {
      if (child.refutes_its_move()) return;
      total += result.policy[child.move] = root.proved ? 1 : static_cast<float>(child.visits);
    });
  }
  if (total == 0) total = result.policy[result.best] = 1;
  for (float& share : result.policy.values) share /= total;
  return result;
}

std::vector<MoveReport> Search::report_moves() const {
  const Node& root = nodes_[kRoot];
  PerMove<MoveReport> reports;
  for (const Move move : game_.legal_moves(root_position_)) {
    reports[move] = {.move = move, .prior = priors_[root.priors][move]};
    // Unless the root was won at once, a move leaves `untried` only for the tree or as refuted.
    if (!root_win_ && !root.untried.contains(move)) reports[move].proved = Outcome::kLoss;
  }
  if (root_win_) reports[root_win_->first()].proved = Outcome::kWin;
  for_each_child(root, [&](NodeIndex, const Node& child) {
    MoveReport& report = reports[child.move];
    report.visits = child.visits;
    report.chances = child.chances.for_opponent();
    report.proved = child.proved ? std::optional(-*child.proved) : std::nullopt;
  });

  std::vector<MoveReport> ranked;
  for (const Move move : game_.legal_moves(root_position_)) {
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
  if (root_win_) return threats_.with_blocks(root_position_, *root_win_);
  std::vector<Move> line;
  for (NodeIndex node = best_child(nodes_[kRoot]); node != kNone; node = best_child(nodes_[node])) {
    line.push_back(nodes_[node].move);
  }
  return line;
}

}  // namespace qubic
