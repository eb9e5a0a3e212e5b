#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/tactics/threat_search.h"
#include "mcts/search/search_graph.h"
#include "mcts/search/symmetric_moves.h"
#include "mcts/search/techniques.h"
#include "support/core/budget.h"
#include "support/core/threads.h"

// PUCT with proved outcomes (MCTS-Solver), on a graph in which transpositions share a node.
//
// Every new position gets a threat search before the evaluator sees it. If that finds a win, the
// move that led there is refuted, along with every untried sibling that loses to the same
// sequence, and the descent goes on with another move: a refutation is not a simulation. A position
// with one viable move is passed through without an evaluation. Proved outcomes are backed up, and
// the search ends as soon as the root is proved.
//
// Moves are compared by their estimates' scores. A move that is proved to draw is not visited
// again: its position is worth at least the draw, and the search goes on among the other moves. Of
// moves that a symmetry makes alike, one is searched.
//
// Several threads share the graph. Each holds the lock of one node at a time, and none while it
// examines a new position. A virtual loss on the edges of each descent sends the others elsewhere.
// Near the root, whose nodes they all write, each takes several simulations down together.

namespace qubic {

struct SearchOptions {
  float exploration = 2;

  // Above 1 flattens the evaluator's priors, so that a surprising win is found sooner.
  float prior_temperature = 1.5F;

  // How much worse than its position an untried move is taken to score.
  float untried_penalty = 0;

  // The move played has the best lower confidence bound (LCB): its score, less this over the root
  // of its visits.
  float confidence = 0.6F;

  // Above 0, an agent draws its move by the visits instead. The search itself does not use it.
  float temperature = 0;

  bool threats = true;
  std::int64_t leaf_threat_nodes = 400;
  std::int64_t root_threat_nodes = ThreatSearch::kRationed;  // For the root and its children.

  // Whether a lost root's moves are searched again, for the one that holds out longest.
  bool seeks_longest_defence = true;

  // The share of the root's priors that is replaced by noise.
  float noise = 0;

  // The search ends when the graph has this many nodes, or is as large as it may be.
  std::size_t max_nodes = 1'000'000;

  Techniques techniques;
};

// Gravity games are won by depth, and the others by finding a surprising move.
inline float untried_penalty_for(const Rules& rules) { return rules.gravity ? 0.3F : 0; }

struct SearchResult {
  Move best;
  Chances chances;
  std::optional<Outcome> proved;
  int plies_to_end = 0;  // Of a proof.

  // How the search would share its play among the moves. Sums to 1.
  PerMove<float> policy;

  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
};

// What a search learned about one root move, from the root mover's side.
struct MoveReport {
  Move move;
  float prior = 0;
  int visits = 0;
  std::optional<Chances> chances;
  std::optional<Outcome> proved;

  bool operator==(const MoveReport&) const = default;
};

class Search {
 public:
  Search(const Game& game, Evaluator& evaluator, const SearchOptions& options);

  // With a thread for each evaluator. On more than one, results do not repeat.
  Search(const Game& game, const std::vector<Evaluator*>& evaluators, const SearchOptions& options,
         ThreadRunner run_threads);

  // The game must not be over. The budget's nodes are simulations; with none, the result is a
  // forced win or block, or else the evaluator's first choice. A run builds on the earlier ones.
  // A long run shows `on_interim` its result so far, twice a second.
  SearchResult run(const Position& position, const Budget& budget, std::uint64_t seed,
                   const std::function<void(const SearchResult&)>& on_interim = {});

  // After this, the same runs give the same results, unless the clock or a stop ends one.
  void forget() { graph_.clear(); }

  // About the last run: every legal move, best first, and the play that the search expects.
  std::vector<MoveReport> report_moves() const;
  std::vector<Move> expected_line() const;

  // For the evaluator of a search on one thread, while it is being asked. Shows `foreseen` the
  // positions that are likely to be asked next, until it returns false or the run would have had
  // `simulations` in all. It changes no result. `threats` is not the search's own.
  void foresee(std::int64_t simulations, ThreatSearch& threats,
               const std::function<bool(const Position&)>& foreseen);

 private:
  using Node = SearchNode;
  using Edge = SearchEdge;
  class NodeLock;
  struct Run;
  struct Burst;

  // What one thread has to itself, and what it has done in this run.
  struct alignas(64) Worker {
    int thread;
    Evaluator& evaluator;
    ThreatSearch threats;
    Published<std::int64_t> simulations, evaluations;
  };

  // What the evaluator makes of a position, and the moves to try.
  struct Opinion {
    Opinion(const Search& search, Worker& worker, const Position& position, MoveSet candidates);

    MoveSet moves;
    Chances chances;
    PerMove<float> priors;
  };

  void start(const Position& position, std::uint64_t seed);
  void adopt_known_children();
  void simulate(Worker& worker, Run& run);
  void show_interim_if_due(Run& run);
  Burst descend_together(Worker& worker, Node& node);
  std::optional<Estimate> descend(Worker& worker, Node& node);
  Edge* select_edge(const Node& node) const;
  Edge& try_move(Worker& worker, Node& parent, NodeLock& parents_lock, Move move);
  void examine(Worker& worker, Node& node, Move last_move, std::int64_t threat_nodes);
  void look_deeper_for_win(Worker& worker, Node& node, std::int64_t threat_nodes);
  std::optional<Position> question_after(Position position, Move move, ThreatSearch& threats);
  MoveSet worth_noise(const Position& position, MoveSet moves) const;
  void prove_by(const Worker& worker, Node& node, const ThreatSequence& win);
  void open(const Worker& worker, Node& node, const Opinion& opinion);

  Node* find_node(const Position& position) {
    return options_.techniques.graph ? graph_.find(position) : nullptr;
  }
  SymmetricMoves symmetric_moves_in(const Position& position) const {
    return {game_, position, options_.techniques.symmetry};
  }

  const Edge* best_edge(const Node& node) const;
  Move longest_defence();
  PerMove<float> root_policy(Move best) const;
  SearchResult summarise();

  const Game& game_;
  SearchOptions options_;
  std::vector<Worker> workers_;
  ThreadRunner run_threads_;
  SearchGraph graph_;
  Node* root_ = nullptr;
  bool is_unfinished_ = false;  // If an evaluator has thrown, some nodes are left pending.
};

}  // namespace qubic
