#include "mcts/search/search.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "mcts/search/root_noise.h"

namespace qubic {
namespace {

constexpr Estimate kDrawn{Chances::certain(Outcome::kDraw)};

// A burst of simulations shares its way down only the edges that have many times its visits.
constexpr int kBurstSimulations = 16;
constexpr int kLeastVisitsForBurst = 16 * kBurstSimulations;

// Positions with one viable move all share these.
constexpr PerMove<float> kForcedPriors = [] {
  PerMove<float> ones;
  ones.values.fill(1);
  return ones;
}();

// MCTS-Solver's rule. Takes in what has been proved of the node's children, by way of this node or
// of another.
void review_proofs(SearchNode& node) {
  bool all_proved = !node.has_untried;
  int longest = 0;
  for (SearchEdge* edge = node.first_edge; edge != nullptr; edge = edge->next) {
    const SearchNode& child = *edge->child;
    const std::optional<Outcome> proved =
        child.proved();  // Once: another thread may be proving it.
    all_proved = all_proved && proved;
    if (!proved) continue;
    if (proved == Outcome::kLoss) return node.prove(Outcome::kWin, child.plies_to_end() + 1);
    if (proved == Outcome::kWin) node.live_prior -= std::exchange(edge->prior, 0.0F);
    node.can_draw = node.can_draw || proved == Outcome::kDraw;
    longest = std::max<int>(longest, child.plies_to_end());
  }
  if (all_proved) node.prove(node.can_draw ? Outcome::kDraw : Outcome::kLoss, longest + 1);
}

// What a descent through the edge is worth to its parent. Nothing if the move was refuted at its
// first try, since a move that no one would play must not lower the parent's mean.
std::optional<Estimate> back_up(SearchNode& parent, SearchEdge& edge,
                                const std::optional<Estimate>& below) {
  const SearchNode& child = *edge.child;
  if (child.proved() && !parent.proved()) review_proofs(parent);
  if (!below || (edge.visits == 0 && child.refutes_its_move())) return std::nullopt;
  ++edge.visits;
  const bool would_rather_draw = parent.can_draw && child.score() > 0;
  return would_rather_draw ? kDrawn : below->for_opponent();
}

void set_untried(SearchNode& node, MoveSet moves) {
  node.untried = moves;
  node.has_untried = !moves.empty();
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
      graph_(game, options.max_nodes, static_cast<int>(evaluators.size())) {
  assert(evaluators.size() == 1 || run_threads_);
  for (Evaluator* const evaluator : evaluators)
    workers_.push_back({static_cast<int>(workers_.size()), *evaluator,
                        ThreatSearch(game, ThreatShortcut::kNoIdleThreats)});
}

// Holds a node's lock, unless no other thread could want it.
class Search::NodeLock {
 public:
  NodeLock(const Search& search, Node& node)
      : lock_(search.workers_.size() > 1 ? &node.lock : nullptr) {
    take();
  }
  NodeLock(const NodeLock&) = delete;
  NodeLock& operator=(const NodeLock&) = delete;
  ~NodeLock() { let_go(); }

  // Calls `work` with the lock let go.
  template <typename Work>
  auto meanwhile(Work work) {
    SpinLock* const lock = let_go();
    const auto result = work();
    lock_ = lock;
    take();
    return result;
  }

 private:
  void take() {
    if (lock_ != nullptr) lock_->lock();
  }
  SpinLock* let_go() {
    if (lock_ != nullptr) lock_->unlock();
    return std::exchange(lock_, nullptr);
  }

  SpinLock* lock_;
};

// What the threads of one run share.
struct Search::Run {
  const Budget& budget;
  const std::function<void(const SearchResult&)>& on_interim;
  Stopwatch watch;
  Stopwatch since_interim;
  std::atomic<bool> ended = false;
  std::atomic<bool> needs_room = false;
  alignas(64) std::atomic<std::int64_t> claimed = 0;
};

// Simulations that are backed up together.
struct Search::Burst {
  int count = 0;
  Estimate mean;
};

SearchResult Search::run(const Position& position, const Budget& budget, std::uint64_t seed,
                         const std::function<void(const SearchResult&)>& on_interim) {
  constexpr double kShareForRootThreats = 0.7;
  assert(!game_.outcome(position));
  Run run{budget, on_interim};
  workers_[0].threats.hurry_after(budget.deadline(run.watch, kShareForRootThreats));
  graph_.fit_in(budget.bytes);
  if (std::exchange(is_unfinished_, true) || graph_.is_half_full()) forget();
  start(position, seed);

  run.ended = root_->proved() || budget.nodes == 0;
  do {
    if (run.needs_room.exchange(false)) graph_.make_room();
    if (workers_.size() == 1 || run.ended) {
      simulate(workers_[0], run);
    } else {
      run_threads_(
          static_cast<int>(workers_.size()), [&](int thread) { simulate(workers_[thread], run); },
          [&] { run.ended = true; });
    }
  } while (run.needs_room && !run.ended);
  is_unfinished_ = false;
  if (!root_->proved()) review_proofs(*root_);
  return summarise();
}

// However short the time, one simulation is due: it finds a move that is not refuted.
void Search::simulate(Worker& worker, Run& run) {
  const std::int64_t most_claimed_at_once = kBurstSimulations * std::ssize(workers_);
  worker.threats.hurry_after(run.budget.deadline(run.watch));
  while (!run.ended && !run.needs_room && !root_->proved() && !graph_.is_full(worker.thread)) {
    // Simulations are claimed before they start, so that threads never overrun the budget.
    const bool is_burst = workers_.size() > 1 && root_->visits() >= kLeastVisitsForBurst &&
                          run.budget.nodes - run.claimed >= most_claimed_at_once;
    const int wanted = is_burst ? kBurstSimulations : 1;
    if (run.claimed.fetch_add(wanted) + wanted > run.budget.nodes) {
      run.claimed -= wanted;
      if (is_burst) continue;
      return;
    }
    const int done = is_burst ? descend_together(worker, *root_).count
                              : static_cast<int>(descend(worker, *root_) || root_->proved());
    if (done < wanted) run.claimed -= wanted - done;
    worker.simulations = worker.simulations() + done;
    if (worker.simulations() > 0 && run.budget.spent(0, run.watch)) run.ended = true;
    if (graph_.is_crowded(worker.thread)) run.needs_room = true;
    if (worker.thread == 0 && run.on_interim && !run.ended) show_interim_if_due(run);
  }
}

void Search::show_interim_if_due(Run& run) {
  constexpr double kSecondsBetweenInterims = 0.5;
  if (run.since_interim.seconds() < kSecondsBetweenInterims) return;
  const std::optional<SearchResult> so_far = [&] {
    const NodeLock lock(*this, *root_);
    return root_->proved() ? std::nullopt : std::optional(summarise());
  }();
  if (so_far) run.on_interim(*so_far);
  run.since_interim = {};
}

// The root is always a new node: it has its noise, and a move to play even when all of them lose.
void Search::start(const Position& position, std::uint64_t seed) {
  for (Worker& worker : workers_) {
    worker.evaluator.reseed(seed + worker.thread);
    worker.threats.renew_ration();
    worker.simulations = 0;
    worker.evaluations = 0;
  }

  root_ = &graph_.add_node(0, position);
  Node& root = *root_;
  root.pending = false;
  const MoveSet moves = options_.threats
                            ? game_.sensible_moves(position)
                            : game_.surviving_moves(position).or_else(game_.legal_moves(position));
  Opinion opinion(*this, workers_[0], position, moves);
  if (options_.noise > 0) {
    opinion.priors = with_noise(opinion.priors, worth_noise(position, opinion.moves),
                                options_.noise, Rng(seed), lean_of_noise(game_, position));
  }
  open(workers_[0], root, opinion);
  if (options_.threats) {
    if (const auto win = workers_[0].threats.find_win_to_play(position, options_.root_threat_nodes))
      return prove_by(workers_[0], root, *win);
  }
  adopt_known_children();
}

// What earlier runs found below the root counts as if this one had found it.
void Search::adopt_known_children() {
  Node& root = *root_;
  NodeLock lock(*this, root);
  for (const Move move : root.untried) {
    if (!root.untried.contains(move) || find_node(game_.play(root.position, move)) == nullptr)
      continue;
    Edge& edge = try_move(workers_[0], root, lock, move);
    edge.visits = edge.child->visits();
    if (edge.visits > 0) root.add_visits(edge.visits, edge.child->estimate().for_opponent());
  }
  review_proofs(root);
}

// A node that another core has written is slow to read, and every simulation writes those near the
// root. So a burst passes them once, and parts where the visits thin out.
Search::Burst Search::descend_together(Worker& worker, Node& node) {
  Burst burst;
  {
    NodeLock lock(*this, node);
    if (!node.proved()) review_proofs(node);
    Edge* const edge = node.proved() ? nullptr : select_edge(node);
    if (edge != nullptr && edge->visits >= kLeastVisitsForBurst) {
      edge->descents += kBurstSimulations;
      burst = lock.meanwhile([&] { return descend_together(worker, *edge->child); });
      edge->descents -= kBurstSimulations;
      if (burst.count == 0) return burst;
      const std::optional<Estimate> found = back_up(node, *edge, burst.mean);
      edge->visits += burst.count - 1;
      burst.mean = found && !node.proved() ? *found : node.estimate();
      node.add_visits(burst.count, burst.mean);
      return burst;
    }
  }
  do {
    const std::optional<Estimate> found = descend(worker, node);
    if (!found) break;
    burst.mean = burst.mean.towards(*found, 1 / static_cast<float>(++burst.count));
  } while (burst.count < kBurstSimulations && !node.proved());
  return burst;
}

// One simulation from this node down: selection, expansion, evaluation and backup. It returns the
// estimate for the node's parent to back up. There is none if the way is blocked, by other threads
// or a full graph, or if the node turns out won before it has had a visit. The move to such a node
// is refuted for free, and the parent tries another.
std::optional<Estimate> Search::descend(Worker& worker, Node& node) {
  if (node.pending()) return std::nullopt;
  NodeLock lock(*this, node);

  // Step 1. Take in what other paths have proved of the children since the last visit.
  if (!node.proved()) review_proofs(node);

  std::optional<Estimate> found;
  while (!node.proved() && !found) {
    // Step 2. Selection, by PUCT. No edge stands for the best move that has not been tried.
    Edge* const selected = select_edge(node);
    const bool is_blocked = selected == nullptr && !node.has_untried;
    if (is_blocked || graph_.is_full(worker.thread)) return std::nullopt;

    // Step 3. Expansion and evaluation. The descent ends at a position that the evaluator has just
    // seen. It passes through a forced move or a transposition, as through any older child.
    const std::int64_t evaluations_before = worker.evaluations();
    Edge& edge = selected != nullptr ? *selected : try_move(worker, node, lock, node.next_untried);
    const bool is_leaf = worker.evaluations() > evaluations_before;
    ++edge.descents;  // A virtual loss, which sends other threads elsewhere.
    const std::optional<Estimate> below =
        is_leaf ? edge.child->estimate()
                : lock.meanwhile([&] { return descend(worker, *edge.child); });
    --edge.descents;
    if (!below && !edge.child->proved()) return std::nullopt;

    // Step 4. Backup through the edge. If its move was refuted for free, the loop tries another.
    found = back_up(node, edge, below);
  }

  // Step 5. Count the visit. A proof overrules whatever was estimated.
  if (node.refutes_its_move() && node.visits() == 0) return std::nullopt;
  if (node.proved()) found = node.estimate();
  node.add_visits(1, *found);
  return found;
}

// The edge with the highest PUCT score, Q + U, or none if the best untried move has a higher one.
Search::Edge* Search::select_edge(const Node& node) const {
  constexpr float kVirtualLoss = 1;
  constexpr float kLeastLivePrior = 1e-4F;  // Below this, rounding errors outweigh the sum.
  const float prior_scale = 1 / std::max(node.live_prior, kLeastLivePrior);
  const float exploration =
      options_.exploration * std::sqrt(static_cast<float>(node.visits())) * prior_scale;

  Edge* best = nullptr;
  float best_puct = std::numeric_limits<float>::lowest();
  node.for_each_edge([&](Edge& edge) {
    if (edge.child->proved() || edge.child->pending()) return;
    const auto descents = static_cast<float>(edge.descents);
    const float puct = (exploration * edge.prior - kVirtualLoss * descents) /
                           (static_cast<float>(1 + edge.visits) + descents) -
                       edge.child->score();
    if (puct > best_puct) {
      best = &edge;
      best_puct = puct;
    }
  });
  if (!node.has_untried) return best;
  // First-play urgency: an untried move is taken to be about as good as its position.
  const float untried_puct =
      node.score() - options_.untried_penalty + exploration * node.prior(node.next_untried);
  return untried_puct > best_puct ? nullptr : best;
}

Search::Edge& Search::try_move(Worker& worker, Node& parent, NodeLock& parents_lock, Move move) {
  const Position next = game_.play(parent.position, move);
  Node* const known = find_node(next);
  Node& child = known != nullptr ? *known : graph_.add_node(worker.thread, next);
  Edge& edge = graph_.add_edge(worker.thread, parent, move, child);
  set_untried(parent, parent.untried - MoveSet(move));

  const std::int64_t threat_nodes =
      &parent == root_ ? options_.root_threat_nodes : options_.leaf_threat_nodes;
  const MoveSet siblings = parent.untried;
  const MoveSet refuted = parents_lock.meanwhile([&] {
    if (known == nullptr) {
      examine(worker, child, move, threat_nodes);
      child.pending = false;
    } else if (options_.threats && threat_nodes > options_.leaf_threat_nodes) {
      look_deeper_for_win(worker, child, threat_nodes);
    }
    const ThreatSequence* const win = child.win();
    return win != nullptr ? worker.threats.refuted_by(parent.position, siblings, *win) : MoveSet();
  });
  if (refuted.empty()) return edge;

  for (const Move sibling : refuted& parent.untried) parent.live_prior -= parent.prior(sibling);
  set_untried(parent, parent.untried - refuted);
  return edge;
}

// Tactics first, and the evaluator only if they leave a choice.
void Search::examine(Worker& worker, Node& node, Move last_move, std::int64_t threat_nodes) {
  const Position& position = node.position;
  if (const auto outcome = game_.outcome_after(last_move, position)) return node.prove(*outcome, 0);
  if (options_.threats) {
    if (const auto win = worker.threats.find_win(position, threat_nodes))
      return prove_by(worker, node, *win);
  }
  const MoveSet moves =
      options_.threats ? game_.viable_moves(position) : game_.surviving_moves(position);
  if (moves.empty()) return node.prove(Outcome::kLoss, game_.rules().misere ? 1 : 2);
  if (moves.size() > 1) return open(worker, node, Opinion(*this, worker, position, moves));
  node.priors = kForcedPriors.values.data();
  set_untried(node, moves);
}

// For a node that was examined as a leaf, and is now a child of the root.
void Search::look_deeper_for_win(Worker& worker, Node& node, std::int64_t threat_nodes) {
  if (node.pending() || node.proved()) return;
  if (const auto win = worker.threats.find_win(node.position, threat_nodes)) {
    const NodeLock lock(*this, node);
    prove_by(worker, node, *win);
  }
}

// A constructor, so that its priors are computed where they will lie.
Search::Opinion::Opinion(const Search& search, Worker& worker, const Position& position,
                         MoveSet candidates)
    : moves(candidates), priors([&] {
        worker.evaluations = worker.evaluations() + 1;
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

void Search::prove_by(const Worker& worker, Node& node, const ThreatSequence& win) {
  node.win = graph_.store(worker.thread, win);
  node.prove(Outcome::kWin, win.plies());
}

void Search::open(const Worker& worker, Node& node, const Opinion& opinion) {
  node.priors = graph_.store(worker.thread, opinion.priors);
  node.add_visits(1, options_.techniques.log_odds ? Estimate::from(opinion.chances)
                                                  : Estimate::linear(opinion.chances));
  set_untried(node, opinion.moves);
}

}  // namespace qubic
