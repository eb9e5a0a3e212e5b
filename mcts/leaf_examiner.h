#pragma once

#include <optional>
#include <vector>

#include "engine/threat_search.h"
#include "mcts/evaluator.h"

namespace qubic {

// What is known of a position before any search below it.
struct Leaf {
  std::optional<Outcome> proved;
  int plies_to_end = 0;               // If proved.
  std::optional<ThreatSequence> win;  // If that is the proof.

  MoveSet moves;    // Otherwise: those that are not refuted at once.
  Chances chances;  // These two only if there are several.
  PerMove<float> priors;
};

// Looks at new positions with the threat search, and then with the evaluator if that settles
// nothing. It remembers recent ones, because searches in one game meet the same positions again.
class LeafExaminer {
 public:
  // Without `threat_nodes`, it leaves all tactics to the tree.
  LeafExaminer(const Game& game, Evaluator& evaluator, ThreatSearch& threats,
               std::optional<std::int64_t> threat_nodes);

  // The result is valid until the next call.
  const Leaf& examine(const Position& position);

  void forget() { ++generation_; }
  std::int64_t evaluations() const { return evaluations_; }

 private:
  struct Slot {
    Position position;
    std::uint64_t generation = 0;
    Leaf leaf;
  };

  void settle_tactics(const Position& position, Leaf& leaf);

  const Game& game_;
  Evaluator& evaluator_;
  ThreatSearch& threats_;
  std::optional<std::int64_t> threat_nodes_;
  std::vector<Slot> slots_;
  std::uint64_t generation_ = 1;
  std::int64_t evaluations_ = 0;
};

}  // namespace qubic
