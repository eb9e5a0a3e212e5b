#include "mcts/search/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "mcts/search/root_noise.h"

namespace qubic {
namespace {

using SearchNode = SearchGraph::Node;

// Positions with one viable move all share these.
constexpr PerMove<float> kForcedPriors = [] {
  PerMove<float> ones;
  ones.values.fill(1);
  return ones;
}();

void prove(SearchNode& node, Outcome outcome, int plies_to_end) {
  node.proved = outcome;
  node.plies_to_end = static_cast<std::uint8_t>(plies_to_end);
  node.estimate = Estimate::from(Chances::certain(outcome));
}

// MCTS-Solver's rule. Takes in what has been proved of the node's children, by way of this node or
// of another.
void review_proofs(SearchNode& node) {
  bool all_proved = node.untried.empty();
  bool can_draw = false;
  int longest = 0;
  for (SearchGraph::Edge* edge = node.first_edge; edge != nullptr; edge = edge->next) {
    const SearchNode& child = *edge->child;
    if (child.proved == Outcome::kLoss) return prove(node, Outcome::kWin, child.plies_to_end + 1);
    if (child.refutes_its_move()) node.live_prior -= std::exchange(edge->prior, 0.0F);
    all_proved = all_proved && child.proved;
    can_draw = can_draw || child.proved == Outcome::kDraw;
    longest = std::max<int>(longest, child.plies_to_end);
  }
  if (all_proved) prove(node, can_draw ? Outcome::kDraw : Outcome::kLoss, longest + 1);
}

void set_untried(SearchNode& node, MoveSet moves) {
  node.untried = moves;
  // A positive float sorts like its bits, so one integer maximum finds the prior and its move.
  std::uint64_t best = 0;
  for (const Move move : moves) {
    const auto prior = std::bit_cast<std::uint32_t>(node.prior(move));
    best = std::max(best, std::uint64_t{prior} << 8 | move.index());
  }
  node.next_untried = Move(static_cast<int>(best & 0xff));
}

}  // namespace

Search::Search(const Game& game, Evaluator& evaluator, const SearchOptions& options)
    : game_(game),
      evaluator_(evaluator),
      options_(options),
      threats_(game),
      graph_(game, options.max_nodes) {}

SearchResult Search::run(const Position& position, const Budget& budget, std::uint64_t seed,
                         const std::function<void(const SearchResult&)>& on_interim) {
  constexpr double kSecondsBetweenInterims = 0.5;
  constexpr double kShareForRootThreats = 0.7;
  assert(!game_.outcome(position));
  const Stopwatch watch;
  threats_.hurry_after(budget.deadline(watch, kShareForRootThreats));
  start(position, seed);
  threats_.hurry_after(budget.deadline(watch));
  Stopwatch since_interim;
  // However short the time, one simulation is due: it finds a move that is not refuted.
  while (!root_->proved && budget.nodes > 0 && !graph_.is_full()) {
    descend(*root_);
    if (budget.spent(++simulations_, watch)) break;
    if (on_interim && !root_->proved && since_interim.seconds() >= kSecondsBetweenInterims) {
      on_interim(summarise());
      since_interim = {};
    }
  }
  if (!root_->proved) review_proofs(*root_);
  return summarise();
}

// The root is always a new node: it has its noise, and a move to play even when all of them lose.
void Search::start(const Position& position, std::uint64_t seed) {
  if (graph_.is_half_full()) forget();
  simulations_ = evaluations_ = 0;
  evaluator_.reseed(seed);

  root_ = &graph_.add_node(position);
  Node& root = *root_;
  const MoveSet moves = options_.threats
                            ? game_.sensible_moves(position)
                            : game_.surviving_moves(position).or_else(game_.legal_moves(position));
  open(root, moves, options_.noise > 0 ? std::optional(Rng(seed)) : std::nullopt);
  if (options_.threats) root.win = threats_.find_shortest_win(position, options_.root_threat_nodes);
  if (root.win) return prove(root, Outcome::kWin, root.win->plies());
  adopt_known_children();
}

// What earlier runs found below the root counts as if this one had found it.
void Search::adopt_known_children() {
  Node& root = *root_;
  for (const Move move : root.untried) {
    if (!root.untried.contains(move) || graph_.find(game_.play(root.position, move)) == nullptr)
      continue;
    Edge& edge = try_move(root, move);
    edge.visits = edge.child->visits;
    if (edge.visits > 0) root.add_visits(edge.visits, edge.child->estimate.for_opponent());
  }
  review_proofs(root);
}

// Returns what to back up. Nothing means that the graph is full, or that the node turned out won
// for its mover before any evaluation: the caller then tries another move.
std::optional<Estimate> Search::descend(Node& node) {
  if (!node.proved) review_proofs(node);
  std::optional<Estimate> found;
  while (!node.proved && !found) {
    if (graph_.is_full()) return std::nullopt;
    const std::int64_t evaluations_before = evaluations_;
    Edge* const chosen = select_edge(node);
    Edge& edge = chosen != nullptr ? *chosen : try_move(node, node.next_untried);
    Node& child = *edge.child;

    const bool just_evaluated = evaluations_ > evaluations_before;
    const std::optional<Estimate> below = just_evaluated ? child.estimate : descend(child);
    if (below && (edge.visits > 0 || !child.refutes_its_move())) {
      found = below->for_opponent();
      ++edge.visits;
    }
    if (child.proved) review_proofs(node);
  }
  if (node.proved) {
    if (node.refutes_its_move() && node.visits == 0) return std::nullopt;
    found = node.estimate;
  }
  node.add_visits(1, *found);
  return found;
}

// The edge to follow, or none for the best untried move.
Search::Edge* Search::select_edge(const Node& node) const {
  constexpr float kLeastLivePrior = 1e-4F;  // Below this, rounding errors outweigh the sum.
  const float prior_scale = 1 / std::max(node.live_prior, kLeastLivePrior);
  const float curiosity =
      options_.exploration * std::sqrt(static_cast<float>(node.visits)) * prior_scale;

  Edge* best = nullptr;
  float best_appeal = std::numeric_limits<float>::lowest();
  node.for_each_edge([&](Edge& edge) {
    if (edge.child->refutes_its_move()) return;
    const float appeal =
        curiosity * edge.prior / static_cast<float>(1 + edge.visits) - edge.child->estimate.score;
    if (appeal > best_appeal) {
      best = &edge;
      best_appeal = appeal;
    }
  });
  if (node.untried.empty()) return best;
  // First-play urgency: an untried move is taken to be as good as its position.
  const float untried_appeal = node.estimate.score + curiosity * node.prior(node.next_untried);
  return untried_appeal > best_appeal ? nullptr : best;
}

Search::Edge& Search::try_move(Node& parent, Move move) {
  const Position next = game_.play(parent.position, move);
  const std::int64_t threat_nodes =
      &parent == root_ ? options_.root_threat_nodes : options_.leaf_threat_nodes;
  Node* const known = graph_.find(next);
  Node& child = known != nullptr ? *known : examine(next, threat_nodes);
  if (known != nullptr && threat_nodes > options_.leaf_threat_nodes)
    look_for_win(child, threat_nodes);

  MoveSet untried = parent.untried - MoveSet(move);
  for (const Move sibling :
       child.win ? threats_.refuted_by(parent.position, untried, *child.win) : MoveSet()) {
    untried.erase(sibling);
    parent.live_prior -= parent.prior(sibling);
  }
  set_untried(parent, untried);
  return graph_.add_edge(parent, move, child);
}

void Search::look_for_win(Node& node, std::int64_t threat_nodes) {
  if (node.proved || !options_.threats) return;
  node.win = threats_.find_win(node.position, threat_nodes);
  if (node.win) prove(node, Outcome::kWin, node.win->plies());
}

// Tactics first, and the evaluator only if they leave a choice.
Search::Node& Search::examine(const Position& position, std::int64_t threat_nodes) {
  Node& node = graph_.add_node(position);
  if (const auto outcome = game_.outcome(position)) prove(node, *outcome, 0);
  look_for_win(node, threat_nodes);
  if (node.proved) return node;

  const MoveSet moves =
      options_.threats ? game_.viable_moves(position) : game_.surviving_moves(position);
  if (moves.empty()) {
    prove(node, Outcome::kLoss, game_.rules().misere ? 1 : 2);
  } else if (moves.size() == 1) {
    node.priors = kForcedPriors.values.data();
    set_untried(node, moves);
  } else {
    open(node, moves);
  }
  return node;
}

void Search::open(Node& node, MoveSet moves, std::optional<Rng> noise) {
  const Evaluation evaluation = evaluator_.evaluate(node.position);
  ++evaluations_;
  const PerMove<float> priors = softmax(evaluation.logits, moves, options_.prior_temperature);
  node.priors = noise ? graph_.store(with_noise(priors, moves, options_.noise, *noise))
                      : graph_.store(priors);
  node.add_visits(1, Estimate::from(evaluation.chances));
  set_untried(node, moves);
}

}  // namespace qubic
