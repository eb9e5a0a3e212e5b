// The half of Search that reads a finished graph.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "mcts/search/search.h"

namespace qubic {

// A proved win first, and a refuted move last: the slower the better. Between them goes the score
// that the visits can vouch for.
const Search::Edge* Search::best_edge(const Node& node) const {
  const auto merit = [&](const Edge& edge) {
    const Node& child = *edge.child;
    const auto plies = static_cast<float>(child.plies_to_end());
    if (child.proved() == Outcome::kLoss) return std::tuple(2, -plies);
    if (child.proved() == Outcome::kWin) return std::tuple(-1, plies);
    if (!options_.techniques.caution) {
      // A proved draw gets no more visits, so it is ahead of all the moves that look worse.
      const bool beats_a_draw = !child.proved() && (!node.can_draw || child.score() < 0);
      return std::tuple(beats_a_draw ? 1 : 0, child.proved() ? std::numeric_limits<float>::max()
                                                             : static_cast<float>(edge.visits));
    }
    if (child.proved()) return std::tuple(1, 0.0F);
    if (child.visits() == 0) return std::tuple(0, edge.prior);
    const float doubt = options_.confidence / std::sqrt(static_cast<float>(child.visits()));
    return std::tuple(1, -child.score() - doubt);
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
  root_->for_each_edge([&](const Edge& edge) { plies[edge.move] = edge.child->plies_to_end(); });
  const SymmetricMoves symmetric = symmetric_moves_in(root_->position);
  const MoveSet moves = game_.sensible_moves(root_->position);
  for (const Move move : moves) plies[move] = plies[symmetric.stand_in(move)];
  if (!options_.threats || !options_.seeks_longest_defence) return plies.best_of(moves)[0];

  ThreatSearch& threats = workers_[0].threats;
  const std::int64_t nodes = options_.root_threat_nodes;
  Move longest = moves[0];
  int most_plies = -1;
  for (const Move move : moves) {
    const Position next = game_.play(root_->position, move);
    if (!game_.outcome(next)) {
      // Most moves lose no later than the best so far, and one shallow search shows that.
      if (most_plies > 0 && threats.find_win_within(next, most_plies / 2, nodes)) continue;
      const auto win = threats.find_shortest_win(next, nodes);
      // A loss that takes a quiet move to prove is harder to find than any run of threats.
      plies[move] = win ? win->plies() : plies[move] + kMaxCells;
    }
    if (plies[move] <= most_plies) continue;
    longest = move;
    most_plies = plies[move];
  }
  return longest;
}

SearchResult Search::summarise() {
  const Node& root = *root_;
  SearchResult result{.chances = root.estimate().chances,
                      .proved = root.proved(),
                      .plies_to_end = root.plies_to_end()};
  for (const Worker& worker : workers_) {
    result.simulations += worker.simulations();
    result.evaluations += worker.evaluations();
  }
  const Edge* const best = best_edge(root);
  if (root.win() != nullptr) {
    result.best = root.win()->first();
  } else if (root.proved() == Outcome::kLoss) {
    result.best = longest_defence();
  } else if (best == nullptr || (best->child->refutes_its_move() && !root.untried.empty())) {
    result.best = root.next_untried;
  } else {
    result.best = best->move;
  }

  result.policy = root_policy(result.best);
  return result;
}

// The visits, shared equally among symmetric moves. A proved draw gets those of the moves that are
// worse.
PerMove<float> Search::root_policy(Move best) const {
  const Node& root = *root_;
  PerMove<float> visits;
  if (!root.proved() || root.proved() == Outcome::kDraw) {
    MoveSet draws;
    float worse = 1;
    root.for_each_edge([&](const Edge& edge) {
      const Node& child = *edge.child;
      if (child.proved() == Outcome::kDraw) draws.insert(edge.move);
      if (child.proved()) return;
      (root.can_draw && child.score() >= 0 ? worse : visits[edge.move]) +=
          static_cast<float>(edge.visits);
    });
    for (const Move move : draws) visits[move] = worse / static_cast<float>(draws.size());
  }
  const SymmetricMoves symmetric = symmetric_moves_in(root.position);
  float total = std::reduce(visits.values.begin(), visits.values.begin() + game_.move_count());
  if (total == 0) total = visits[symmetric.stand_in(best)] = 1;

  PerMove<float> policy;
  for (const Move move : game_.legal_moves(root.position))
    policy[move] =
        visits[symmetric.stand_in(move)] / total / static_cast<float>(symmetric.count(move));
  return policy;
}

std::vector<MoveReport> Search::report_moves() const {
  const Node& root = *root_;
  PerMove<MoveReport> reports;
  for (const Move move : game_.legal_moves(root.position)) {
    reports[move] = {.move = move, .prior = root.prior(move)};
    // Unless the root was won at once, a move leaves `untried` only for the graph or as refuted.
    if (root.win() == nullptr && !root.untried.contains(move))
      reports[move].proved = Outcome::kLoss;
  }
  const SymmetricMoves symmetric = symmetric_moves_in(root.position);
  if (root.win() != nullptr)
    reports[symmetric.stand_in(root.win()->first())].proved = Outcome::kWin;
  root.for_each_edge([&](const Edge& edge) {
    MoveReport& report = reports[edge.move];
    report.visits = edge.visits;
    report.chances = edge.child->estimate().chances.for_opponent();
    report.proved = edge.child->proved() ? std::optional(-*edge.child->proved()) : std::nullopt;
  });

  std::vector<MoveReport> ranked;
  for (const Move move : game_.legal_moves(root.position)) {
    const Move stand_in = symmetric.stand_in(move);
    MoveReport& report = ranked.emplace_back(reports[stand_in]);
    const int count = symmetric.count(move);
    report.move = move;
    report.prior /= static_cast<float>(count);
    report.visits = report.visits / count + (move == stand_in ? report.visits % count : 0);
    if (report.proved) report.chances = Chances::certain(*report.proved);
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const MoveReport& report) {
    return std::tuple(report.proved.value_or(Outcome::kDraw), report.visits,
                      report.chances.value_or(Chances{}).value(), report.prior);
  });
  return ranked;
}

std::vector<Move> Search::expected_line() const {
  if (root_->win() != nullptr)
    return workers_[0].threats.with_blocks(root_->position, *root_->win());
  std::vector<Move> line;
  for (const Edge* edge = best_edge(*root_); edge != nullptr; edge = best_edge(*edge->child)) {
    line.push_back(edge->move);
  }
  return line;
}

}  // namespace qubic
