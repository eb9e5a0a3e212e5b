#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/position.h"
#include "engine/tactics/threat_sequence.h"
#include "mcts/search/estimate.h"
#include "support/core/threads.h"

namespace qubic {

struct SearchNode;

// A move that has been tried. Its parent's lock guards it.
struct SearchEdge {
  SearchNode* child = nullptr;
  SearchEdge* next = nullptr;
  float prior = 0;  // Zero once the move is refuted.
  int visits = 0;
  int descents = 0;  // Under way through it.
  Move move;
};

// A position in the search's graph. Its lock guards every change. What its parents ask of it is
// published, so that a thread never needs two locks. All that a descent reads is in one cache line.
struct alignas(64) SearchNode {
  SearchNode() = default;
  explicit SearchNode(const Position& its_position) : position(its_position) {}

  Estimate estimate() const { return {chances(), score()}; }
  float prior(Move move) const { return priors[move.index()]; }
  bool refutes_its_move() const { return proved() == Outcome::kWin; }

  void set_estimate(Estimate estimate) {
    chances = estimate.chances;
    score = estimate.score;
  }

  void add_visits(int count, Estimate found) {
    visits = visits() + count;
    set_estimate(
        estimate().towards(found, static_cast<float>(count) / static_cast<float>(visits())));
  }

  void prove(Outcome outcome, int plies) {
    plies_to_end = static_cast<std::uint16_t>(plies);
    set_estimate(Estimate::from(Chances::certain(outcome)));
    proved = outcome;
  }

  template <typename Visit>
  void for_each_edge(Visit visit) const {
    for (SearchEdge* edge = first_edge; edge != nullptr; edge = edge->next) visit(*edge);
  }

  Published<Chances> chances;  // These two are the mean over the visits.
  Published<float> score;
  Published<int> visits;
  Published<const ThreatSequence*> win;  // If that is the proof.
  Published<std::optional<Outcome>> proved;
  Published<std::uint16_t> plies_to_end;  // Once proved.
  Published<bool> pending{true};  // Until it is examined, it belongs to the thread that added it.

  SpinLock lock;
  bool can_draw = false;  // One of its moves is proved to draw.
  bool has_untried = false;
  Move next_untried;     // The untried move with the highest prior.
  float live_prior = 1;  // The sum of the priors of the moves not refuted yet.
  SearchEdge* first_edge = nullptr;
  const float* priors = nullptr;  // By move index.
  SearchNode* next_in_slot = nullptr;

  Position position;
  MoveSet untried;
};

}  // namespace qubic
