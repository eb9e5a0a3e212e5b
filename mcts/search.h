#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/threat_search.h"
#include "mcts/leaf_examiner.h"
#include "support/budget.h"

// PUCT tree search with proofs.
//
// Every new position gets a threat search before the evaluator sees it. If that finds a win, the
// move that led there is refuted, along with every untried sibling that loses to the same
// sequence, and the descent goes on with another move: a refutation is not a simulation. A position
// with one viable move is passed through without an evaluation. Proved outcomes are backed up, and
// the search ends as soon as the root is proved.

namespace qubic {

struct SearchOptions {
  float exploration = 2;

  bool threats = true;
  std::int64_t leaf_threat_nodes = 300;
  std::int64_t root_threat_nodes = ThreatSearch::kFull;  // For the root and its children.

  // The share of the root's priors that is replaced by noise.
  float noise = 0;

  // The search ends when the tree has this many nodes, which take about 310 bytes each.
  std::size_t max_nodes = 1'000'000;
};

struct SearchResult {
  Move best;
  Chances chances;
  std::optional<Outcome> proved;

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

  // The game must not be over. The budget's nodes are simulations; with none, the result is a
  // forced win or block, or else the evaluator's first choice. The same arguments give the same
  // result, unless the clock or a stop ends the search.
  SearchResult run(const Position& position, const Budget& budget, std::uint64_t seed);

  // Runs share what they learn of positions, which changes no result but the count of evaluations.
  // This ends the sharing, which an evaluator that is random needs before every run.
  void forget() { leaves_.forget(); }

  // About the last run: every legal move, best first, and the play that the search expects.
  std::vector<MoveReport> report_moves() const;
  std::vector<Move> expected_line() const;

 private:
  using NodeIndex = std::uint32_t;
  static constexpr NodeIndex kRoot = 0;
  static constexpr NodeIndex kNone = 0;  // The root is nobody's child or sibling.

  struct Node {
    MoveSet untried;
    Chances chances;  // The mean over the visits.
    int visits = 0;
    float prior = 0;
    float live_prior = 1;  // The sum of the priors of the moves not refuted yet.
    NodeIndex first_child = kNone;
    NodeIndex next_sibling = kNone;
    std::uint32_t priors = 0;  // An index into priors_.
    Move move;
    Move next_untried;  // The untried move with the highest prior.
    std::optional<Outcome> proved;
    std::uint8_t plies_to_end = 0;  // Once proved.

    bool refutes_its_move() const { return proved == Outcome::kWin; }
  };

  void start(const Position& position, std::uint64_t seed);
  std::optional<Chances> descend(NodeIndex index, const Position& position);
  NodeIndex select_child(const Node& node) const;
  NodeIndex add_child(NodeIndex parent_index, const Position& position);
  void open(Node& node, MoveSet moves, const PerMove<float>& priors, Chances estimate);
  void refresh_untried(Node& node) const;
  void try_to_prove(Node& node) const;
  static void prove(Node& node, Outcome outcome, int plies_to_end);
  void add_noise(std::uint64_t seed);

  NodeIndex best_child(const Node& node) const;
  Move longest_defence();
  SearchResult summarise();

  template <typename Visit>
  void for_each_child(const Node& node, Visit visit) const {
    for (NodeIndex child = node.first_child; child != kNone; child = nodes_[child].next_sibling) {
      visit(child, nodes_[child]);
    }
  }

  const Game& game_;
  Evaluator& evaluator_;
  SearchOptions options_;
  ThreatSearch threats_;
  LeafExaminer leaves_;

  Position root_position_;
  std::optional<ThreatSequence> root_win_;
  // Both are reserved once, so references stay valid and the search never allocates.
  std::vector<Node> nodes_;
  std::vector<PerMove<float>> priors_;
  std::int64_t simulations_ = 0;
  std::int64_t evaluations_before_ = 0;
};

}  // namespace qubic
