#include "mcts/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace qubic {
namespace {

// One simulation adds at most a refuted node for each move, at each ply.
constexpr std::size_t kMostNodesPerSimulation = std::size_t{kMaxCells} * Move::kCount;

// Positions with one viable move all share the first row of priors, which holds only ones.
constexpr std::uint32_t kForcedPriors = 0;

}  // namespace

Search::Search(const Game& game, Evaluator& evaluator, const SearchOptions& options)
    : game_(game),
      evaluator_(evaluator),
      options_(options),
      threats_(game),
      leaves_(game, evaluator, threats_,
              options.threats ? std::optional(options.leaf_threat_nodes) : std::nullopt) {
  // Pages cost memory only once the tree reaches them.
  nodes_.reserve(options.max_nodes + kMostNodesPerSimulation);
  priors_.reserve(options.max_nodes + 2);
  priors_.emplace_back().values.fill(1);
}

SearchResult Search::run(const Position& position, const Budget& budget, std::uint64_t seed) {
  const Stopwatch watch;
  start(position, seed);
  const Node& root = nodes_[kRoot];
  // However short the time, one simulation is due: it finds a move that is not refuted.
  while (!root.proved && budget.nodes > 0 && nodes_.size() < options_.max_nodes) {
    descend(kRoot, position);
    if (budget.spent(++simulations_, watch)) break;
  }
  return summarise();
}

void Search::start(const Position& position, std::uint64_t seed) {
  root_position_ = position;
  nodes_.clear();
  priors_.resize(1);
  simulations_ = 0;
  evaluations_before_ = leaves_.evaluations();
  evaluator_.reseed(seed);

  root_win_ = options_.threats ? threats_.find_shortest_win(position, options_.root_threat_nodes)
                               : std::nullopt;
  const MoveSet moves = options_.threats
                            ? game_.sensible_moves(position)
                            : game_.surviving_moves(position).or_else(game_.legal_moves(position));
  Node& root = nodes_.emplace_back();
  const Evaluation evaluation = evaluator_.evaluate(position);
  open(root, moves, softmax(evaluation.logits, moves), evaluation.chances);
  if (root_win_) prove(root, Outcome::kWin, root_win_->plies());
  if (options_.noise > 0) add_noise(seed);
}

// Returns the chances to back up, or nothing if the node turned out won for its mover before any
// evaluation: the caller then tries another move.
std::optional<Chances> Search::descend(NodeIndex index, const Position& position) {
  Node& node = nodes_[index];
  std::optional<Chances> result;
  while (!node.proved && !result) {
    NodeIndex child_index = select_child(node);
    const bool is_new = child_index == kNone;
    if (is_new) child_index = add_child(index, position);
    const Node& child = nodes_[child_index];

    const bool just_evaluated = is_new && child.visits > 0;
    const std::optional<Chances> below =
        just_evaluated ? child.chances : descend(child_index, game_.play(position, child.move));
    if (below) result = below->for_opponent();
    if (child.refutes_its_move()) node.live_prior -= child.prior;
    if (child.proved) try_to_prove(node);
  }
  if (node.proved) {
    if (node.refutes_its_move() && node.visits == 0) return std::nullopt;
    result = node.chances;
  }
  node.chances = node.chances.towards(*result, 1 / static_cast<float>(++node.visits));
  return result;
}

// The child to visit, or kNone for the best untried move.
Search::NodeIndex Search::select_child(const Node& node) const {
  constexpr float kLeastLivePrior = 1e-4F;  // Below this, rounding errors outweigh the sum.
  const float prior_scale = 1 / std::max(node.live_prior, kLeastLivePrior);
  const float curiosity =
      options_.exploration * std::sqrt(static_cast<float>(node.visits)) * prior_scale;

  NodeIndex best = kNone;
  float best_score = std::numeric_limits<float>::lowest();
  for_each_child(node, [&](NodeIndex index, const Node& child) {
    if (child.refutes_its_move()) return;
    const float score =
        curiosity * child.prior / static_cast<float>(1 + child.visits) - child.chances.value();
    if (score > best_score) {
      best = index;
      best_score = score;
    }
  });
  if (node.untried.empty()) return best;
  // An untried move is taken to be as good as its position.
  const float untried_score =
      node.chances.value() + curiosity * priors_[node.priors][node.next_untried];
  return untried_score > best_score ? kNone : best;
}

Search::NodeIndex Search::add_child(NodeIndex parent_index, const Position& position) {
  Node& parent = nodes_[parent_index];
  const PerMove<float>& priors = priors_[parent.priors];
  const auto index = static_cast<NodeIndex>(nodes_.size());
  Node& child = nodes_.emplace_back();
  child.move = parent.next_untried;
  child.prior = priors[child.move];
  child.next_sibling = std::exchange(parent.first_child, index);
  parent.untried.erase(child.move);

  const Position next = game_.play(position, child.move);
  const bool deserves_full_search =
      parent_index == kRoot && options_.threats && !game_.outcome(next);
  std::optional<ThreatSequence> win =
      deserves_full_search ? threats_.find_win(next, options_.root_threat_nodes) : std::nullopt;
  if (win) {
    prove(child, Outcome::kWin, win->plies());
  } else if (const Leaf& leaf = leaves_.examine(next); leaf.proved) {
    prove(child, *leaf.proved, leaf.plies_to_end);
    win = leaf.win;
  } else if (leaf.moves.size() == 1) {
    child.untried = leaf.moves;
    child.next_untried = leaf.moves[0];
    child.priors = kForcedPriors;
  } else {
    open(child, leaf.moves, leaf.priors, leaf.chances);
  }
  for (const Move sibling : win ? threats_.refuted_by(position, parent.untried, *win) : MoveSet()) {
    parent.untried.erase(sibling);
    parent.live_prior -= priors[sibling];
  }
  refresh_untried(parent);
  return index;
}

void Search::open(Node& node, MoveSet moves, const PerMove<float>& priors, Chances estimate) {
  node.chances = estimate;
  node.visits = 1;
  node.untried = moves;
  node.priors = static_cast<std::uint32_t>(priors_.size());
  priors_.push_back(priors);
  refresh_untried(node);
}

void Search::refresh_untried(Node& node) const {
  const PerMove<float>& priors = priors_[node.priors];
  // A positive float sorts like its bits, so one integer maximum finds the prior and its move.
  std::uint64_t best = 0;
  for (const Move move : node.untried) {
    best = std::max(best,
                    std::uint64_t{std::bit_cast<std::uint32_t>(priors[move])} << 8 | move.index());
  }
  node.next_untried = Move(static_cast<int>(best & 0xff));
}

void Search::try_to_prove(Node& node) const {
  bool all_proved = node.untried.empty();
  bool can_draw = false;
  int longest = 0;
  for (NodeIndex index = node.first_child; index != kNone; index = nodes_[index].next_sibling) {
    const Node& child = nodes_[index];
    if (child.proved == Outcome::kLoss) return prove(node, Outcome::kWin, child.plies_to_end + 1);
    all_proved = all_proved && child.proved;
    can_draw = can_draw || child.proved == Outcome::kDraw;
    longest = std::max<int>(longest, child.plies_to_end);
  }
  if (all_proved) prove(node, can_draw ? Outcome::kDraw : Outcome::kLoss, longest + 1);
}

void Search::prove(Node& node, Outcome outcome, int plies_to_end) {
  node.proved = outcome;
  node.plies_to_end = static_cast<std::uint8_t>(plies_to_end);
  node.chances = Chances::certain(outcome);
}

void Search::add_noise(std::uint64_t seed) {
  Node& root = nodes_[kRoot];
  Rng rng(seed);
  // Log-normal weights put most of the noise on a few moves, as a sparse Dirichlet does.
  constexpr double kSpread = 2;
  PerMove<float> logits;
  for (const Move move : root.untried) logits[move] = static_cast<float>(kSpread * rng.normal());
  const PerMove<float> noise = softmax(logits, root.untried);
  PerMove<float>& priors = priors_[root.priors];
  for (const Move move : root.untried)
    priors[move] += options_.noise * (noise[move] - priors[move]);
  refresh_untried(root);
}

}  // namespace qubic
