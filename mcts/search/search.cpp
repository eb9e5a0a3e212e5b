#include "mcts/search/search.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "mcts/search/root_noise.h"

namespace qubic {
namespace {

using SearchNode = SearchGraph::Node;

constexpr Estimate kDrawn{Chances::certain(Outcome::kDraw)};

// Positions with one viable move all share these.
constexpr PerMove<float> kForcedPriors = [] {
  PerMove<float> ones;
  ones.values.fill(1);
  return ones;
}();

void prove(SearchNode& node, Outcome outcome, int plies_to_end) {
  node.proved = outcome;
  node.plies_to_end = static_cast<std::uint16_t>(plies_to_end);
  node.estimate = Estimate::from(Chances::certain(outcome));
}

// MCTS-Solver's rule. Takes in what has been proved of the node's children, by way of this node or
// of another.
void review_proofs(SearchNode& node) {
  bool all_proved = node.untried.empty();
  int longest = 0;
  for (SearchGraph::Edge* edge = node.first_edge; edge != nullptr; edge = edge->next) {
    const SearchNode& child = *edge->child;
    if (child.proved == Outcome::kLoss) return prove(node, Outcome::kWin, child.plies_to_end + 1);
    if (child.refutes_its_move()) node.live_prior -= std::exchange(edge->prior, 0.0F);
    all_proved = all_proved && child.proved;
    node.can_draw = node.can_draw || child.proved == Outcome::kDraw;
    longest = std::max<int>(longest, child.plies_to_end);
  }
  if (all_proved) prove(node, node.can_draw ? Outcome::kDraw : Outcome::kLoss, longest + 1);
}

// What a descent through the edge is worth to its parent. Nothing if the move was refuted at its
// first try, since a move that no one would play must not lower the parent's mean.
std::optional<Estimate> back_up(SearchNode& parent, SearchGraph::Edge& edge,
                                const std::optional<Estimate>& below) {
  const SearchNode& child = *edge.child;
  if (child.proved && !parent.proved) review_proofs(parent);
  if (!below || (edge.visits == 0 && child.refutes_its_move())) return std::nullopt;
  ++edge.visits;
  const bool would_rather_draw = parent.can_draw && child.estimate.score > 0;
  return would_rather_draw ? kDrawn : below->for_opponent();
}

void set_untried(SearchNode& node, MoveSet moves) {
  node.untried = moves;
  // A positive float sorts like its bits, so one integer maximum finds the prior and its move.
  std::uint64_t best = 0;
  for (const Move move : moves) {
    const auto prior = std::bit_cast<std::uint32_t>(node.prior(move));
    best = std::max(best, std::uint64_t{prior} << 16 | move.index());
  }
  node.next_untried = Move(static_cast<int>(best & 0xffff));
}

SearchOptions with_its_techniques(SearchOptions options) {
  if (!options.techniques.penalty) options.untried_penalty = 0;
  if (!options.techniques.flatten) options.prior_temperature = 1;
  if (!options.techniques.log_odds) {
    // Linear scores are stretched to meet the proved ones, so what is weighed against them is too.
    for (float* const weight :
         {&options.exploration, &options.untried_penalty, &options.confidence})
      *weight *= Estimate::of_a_win();
  }
  return options;
}

}  // namespace

Search::Search(const Game& game, Evaluator& evaluator, const SearchOptions& options)
    : Search(game, {&evaluator}, options, {}) {}

Search::Search(const Game& game, const std::vector<Evaluator*>& evaluators,
               const SearchOptions& options, ThreadRunner run_threads)
    : game_(game),
      options_(with_its_techniques(options)),
      run_threads_(std::move(run_threads)),
      graph_(game, options.max_nodes) {
  assert(evaluators.size() == 1 || run_threads_);
  for (Evaluator* const evaluator : evaluators)
    workers_.push_back({*evaluator, ThreatSearch(game)});
}

SearchResult Search::run(const Position& position, const Budget& budget, std::uint64_t seed,
                         const std::function<void(const SearchResult&)>& on_interim) {
  constexpr double kSecondsBetweenInterims = 0.5;
  constexpr double kShareForRootThreats = 0.7;
  assert(!game_.outcome(position));
  const Stopwatch watch;
  workers_[0].threats.hurry_after(budget.deadline(watch, kShareForRootThreats));
  graph_.fit_in(budget.bytes);
  start(position, seed);

  // However short the time, one simulation is due: it finds a move that is not refuted.
  std::atomic<bool> ended = root_->proved || budget.nodes == 0;
  std::int64_t under_way = 0;
  const auto simulate = [&](int thread) {
    Worker& worker = workers_[thread];
    worker.threats.hurry_after(budget.deadline(watch));
    for (Stopwatch since_interim; !ended;) {
      const std::scoped_lock lock(mutex_);
      if (root_->proved || graph_.is_full() || simulations_ + under_way >= budget.nodes) return;
      ++under_way;
      if (descend(worker, *root_) || root_->proved) ++simulations_;
      --under_way;
      if (simulations_ > 0 && budget.spent(simulations_, watch)) ended = true;
      if (thread == 0 && on_interim && !ended && !root_->proved &&
          since_interim.seconds() >= kSecondsBetweenInterims) {
        on_interim(summarise());
        since_interim = {};
      }
    }
  };
  if (workers_.size() == 1 || ended) {
    simulate(0);
  } else {
    run_threads_(static_cast<int>(workers_.size()), simulate, [&] { ended = true; });
  }
  if (!root_->proved) review_proofs(*root_);
  return summarise();
}

// The root is always a new node: it has its noise, and a move to play even when all of them lose.
void Search::start(const Position& position, std::uint64_t seed) {
  // A node is left pending only if an evaluator threw.
  if (graph_.is_half_full() || std::exchange(pending_nodes_, 0) > 0) forget();
  simulations_ = 0;
  evaluations_ = 1;
  for (std::size_t i = 0; i < workers_.size(); ++i) {
    workers_[i].evaluator.reseed(seed + i);
    workers_[i].threats.renew_ration();
  }

  root_ = &graph_.add_node(position);
  Node& root = *root_;
  const MoveSet moves = options_.threats
                            ? game_.sensible_moves(position)
                            : game_.surviving_moves(position).or_else(game_.legal_moves(position));
  Opinion opinion(*this, workers_[0], position, moves);
  if (options_.noise > 0)
    opinion.priors =
        with_noise(opinion.priors, worth_noise(position, opinion.moves), options_.noise, Rng(seed));
  open(root, opinion);
  if (options_.threats) {
    if (const auto win = workers_[0].threats.find_win_to_play(position, options_.root_threat_nodes))
      return prove_by(root, *win);
  }
  adopt_known_children();
}

// What earlier runs found below the root counts as if this one had found it.
void Search::adopt_known_children() {
  Node& root = *root_;
  for (const Move move : root.untried) {
    if (!root.untried.contains(move) || find_node(game_.play(root.position, move)) == nullptr)
      continue;
    Edge& edge = try_move(workers_[0], root, move);
    edge.visits = edge.child->visits;
    if (edge.visits > 0) root.add_visits(edge.visits, edge.child->estimate.for_opponent());
  }
  review_proofs(root);
}

// One simulation from this node down: selection, expansion, evaluation and backup. It returns the
// estimate for the node's parent to back up. There is none if the way is blocked, by other threads
// or a full graph, or if the node turns out won before it has had a visit. The move to such a node
// is refuted for free, and the parent tries another.
std::optional<Estimate> Search::descend(Worker& worker, Node& node) {
  if (node.pending) return std::nullopt;

  // Step 1. Take in what other paths have proved of the children since the last visit.
  if (!node.proved) review_proofs(node);

  std::optional<Estimate> found;
  while (!node.proved && !found) {
    // Step 2. Selection, by PUCT. No edge stands for the best move that has not been tried.
    Edge* const selected = select_edge(node);
    const bool is_blocked = selected == nullptr && node.untried.empty();
    if (is_blocked || graph_.is_full()) return std::nullopt;

    // Step 3. Expansion and evaluation. The descent ends at a position that the evaluator has just
    // seen. It passes through a forced move or a transposition, as through any older child.
    const std::int64_t evaluations_before = worker.evaluations;
    Edge& edge = selected != nullptr ? *selected : try_move(worker, node, node.next_untried);
    const bool is_leaf = worker.evaluations > evaluations_before;
    ++edge.descents;  // A virtual loss, which sends other threads elsewhere.
    const std::optional<Estimate> below =
        is_leaf ? edge.child->estimate : descend(worker, *edge.child);
    --edge.descents;
    if (!below && !edge.child->proved) return std::nullopt;

    // Step 4. Backup through the edge. If its move was refuted for free, the loop tries another.
    found = back_up(node, edge, below);
  }

  // Step 5. Count the visit. A proof overrules whatever was estimated.
  if (node.refutes_its_move() && node.visits == 0) return std::nullopt;
  if (node.proved) found = node.estimate;
  node.add_visits(1, *found);
  return found;
}

// The edge with the highest PUCT score, Q + U, or none if the best untried move has a higher one.
Search::Edge* Search::select_edge(const Node& node) const {
  constexpr float kVirtualLoss = 1;
  constexpr float kLeastLivePrior = 1e-4F;  // Below this, rounding errors outweigh the sum.
  const float prior_scale = 1 / std::max(node.live_prior, kLeastLivePrior);
  const float exploration =
      options_.exploration * std::sqrt(static_cast<float>(node.visits)) * prior_scale;

  Edge* best = nullptr;
  float best_puct = std::numeric_limits<float>::lowest();
  node.for_each_edge([&](Edge& edge) {
    if (edge.child->proved || edge.child->pending) return;
    const auto descents = static_cast<float>(edge.descents);
    const float puct = (exploration * edge.prior - kVirtualLoss * descents) /
                           (static_cast<float>(1 + edge.visits) + descents) -
                       edge.child->estimate.score;
    if (puct > best_puct) {
      best = &edge;
      best_puct = puct;
    }
  });
  if (node.untried.empty()) return best;
  // First-play urgency: an untried move is taken to be about as good as its position.
  const float untried_puct =
      node.estimate.score - options_.untried_penalty + exploration * node.prior(node.next_untried);
  return untried_puct > best_puct ? nullptr : best;
}

Search::Edge& Search::try_move(Worker& worker, Node& parent, Move move) {
  const Position next = game_.play(parent.position, move);
  const std::int64_t threat_nodes =
      &parent == root_ ? options_.root_threat_nodes : options_.leaf_threat_nodes;
  Node* const known = find_node(next);
  Node& child = known != nullptr ? *known : graph_.add_node(next);
  Edge& edge = graph_.add_edge(parent, move, child);
  set_untried(parent, parent.untried - MoveSet(move));
  if (known == nullptr) {
    examine(worker, child, threat_nodes);
  } else if (options_.threats && !child.proved && threat_nodes > options_.leaf_threat_nodes) {
    if (const auto win = worker.threats.find_win(next, threat_nodes)) prove_by(child, *win);
  }
  if (child.win == nullptr) return edge;

  const MoveSet refuted = worker.threats.refuted_by(parent.position, parent.untried, *child.win);
  for (const Move sibling : refuted) parent.live_prior -= parent.prior(sibling);
  set_untried(parent, parent.untried - refuted);
  return edge;
}

// Tactics first, and the evaluator only if they leave a choice.
void Search::examine(Worker& worker, Node& node, std::int64_t threat_nodes) {
  const Position& position = node.position;
  if (const auto outcome = game_.outcome(position)) return prove(node, *outcome, 0);

  std::optional<ThreatSequence> win;
  MoveSet moves;
  node.pending = true;
  ++pending_nodes_;
  const std::optional<Opinion> opinion = [&]() -> std::optional<Opinion> {
    const Unlocked while_others_descend(mutex_);
    if (options_.threats) win = worker.threats.find_win(position, threat_nodes);
    if (win) return std::nullopt;
    moves = options_.threats ? game_.viable_moves(position) : game_.surviving_moves(position);
    if (moves.size() < 2) return std::nullopt;
    return std::optional<Opinion>(std::in_place, *this, worker, position, moves);
  }();
  node.pending = false;
  --pending_nodes_;

  if (win) {
    prove_by(node, *win);
  } else if (opinion) {
    ++evaluations_;
    open(node, *opinion);
  } else if (moves.empty()) {
    prove(node, Outcome::kLoss, game_.rules().misere ? 1 : 2);
  } else {
    node.priors = kForcedPriors.values.data();
    set_untried(node, moves);
  }
}

// A constructor, so that its priors are computed where they will lie.
Search::Opinion::Opinion(const Search& search, Worker& worker, const Position& position,
                         MoveSet candidates)
    : moves(candidates), priors([&] {
        ++worker.evaluations;
        const Evaluation evaluation = worker.evaluator.evaluate(position);
        chances = evaluation.chances;
        return softmax(evaluation.logits, moves, search.options_.prior_temperature);
      }()) {
  if (SymmetricMoves::are_sought_in(position))
    moves = search.symmetric_moves_in(position).merge(moves, priors);
}

// Noise on the far cells of an open board would teach nothing.
MoveSet Search::worth_noise(const Position& position, MoveSet moves) const {
  return (moves & game_.moves_on(game_.board().near_marks(position.occupied()))).or_else(moves);
}

void Search::prove_by(Node& node, const ThreatSequence& win) {
  node.win = graph_.store(win);
  prove(node, Outcome::kWin, win.plies());
}

void Search::open(Node& node, const Opinion& opinion) {
  node.priors = graph_.store(opinion.priors);
  node.add_visits(1, options_.techniques.log_odds ? Estimate::from(opinion.chances)
                                                  : Estimate::linear(opinion.chances));
  set_untried(node, opinion.moves);
}

}  // namespace qubic
