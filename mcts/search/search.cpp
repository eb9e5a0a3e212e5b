#include "mcts/search/search.h"

#include <algorithm>
#include <atomic>
#include <utility>

#include "mcts/search/descent.h"
#include "mcts/search/root_noise.h"

namespace qubic {
namespace {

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

// What the threads of one run share.
struct Search::Run {
  // Simulations are claimed before they start, so that threads never overrun the budget.
  bool claim(int simulations) {
    std::int64_t before = claimed;
    do {
      if (simulations > budget.nodes - before) return false;
    } while (!claimed.compare_exchange_weak(before, before + simulations));
    return true;
  }

  const Budget& budget;
  const std::function<void(const SearchResult&)>& on_interim;
  Stopwatch watch;
  Stopwatch since_interim;
  std::atomic<bool> ended = false;
  std::atomic<bool> needs_room = false;
  alignas(64) std::atomic<std::int64_t> claimed = 0;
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
  worker.threats.hurry_after(run.budget.deadline(run.watch));
  while (!run.ended && !run.needs_room && !root_->proved() && !graph_.is_full(worker.thread)) {
    const bool is_burst =
        workers_.size() > 1 && root_->visits() >= Burst::kLeastVisits && run.claim(Burst::kSize);
    if (!is_burst && !run.claim(1)) return;
    const int wanted = is_burst ? Burst::kSize : 1;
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

// Noise on the far cells of an open board would teach nothing.
MoveSet Search::worth_noise(const Position& position, MoveSet moves) const {
  return (moves & game_.moves_on(game_.board().near_marks(position.occupied()))).or_else(moves);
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

}  // namespace qubic
