#include "mcts/search/descent.h"

#include <cmath>

namespace qubic {
namespace {

constexpr Estimate kDrawn{Chances::certain(Outcome::kDraw)};

// Positions with one viable move all share these.
constexpr PerMove<float> kForcedPriors = [] {
  PerMove<float> ones;
  ones.values.fill(1);
  return ones;
}();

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

}  // namespace

// A node that another core has written is slow to read, and every simulation writes those near the
// root. So a burst passes them once, and parts where the visits thin out.
Search::Burst Search::descend_together(Worker& worker, Node& node) {
  Burst burst;
  {
    NodeLock lock(*this, node);
    if (!node.proved()) review_proofs(node);
    Edge* const edge = node.proved() ? nullptr : select_edge(node);
    if (edge != nullptr && edge->visits >= Burst::kLeastVisits) {
      edge->descents += Burst::kSize;
      burst = lock.meanwhile([&] { return descend_together(worker, *edge->child); });
      edge->descents -= Burst::kSize;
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
  } while (burst.count < Burst::kSize && !node.proved());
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
