#pragma once

#include "engine/evaluator/evaluator.h"
#include "engine/tactics/threat_search.h"

// Expectimax against a model of a person, for positions in which perfect play offers nothing.
//
// The person likes moves by their line counts, and is the less likely to see a sequence of threats
// the longer it is: their own, which would win, or ours, which they should parry. A move's
// prospects are our expected score after the person's reply, where the network judges what is not
// decided.

namespace qubic {

class TrapSetter {
 public:
  TrapSetter(const Game& game, Evaluator& network)
      : game_(game), network_(network), threats_(game) {}

  // One of those `moves` that have about the best prospects. There must be a move.
  Move choose(const Position& position, MoveSet moves, const Deadline& deadline, Rng& rng);

 private:
  // `effort` is about how many positions may be judged. The likelier a reply, the more it gets.
  float prospects_before_reply(const Position& position, float effort);
  float prospects_before_move(const Position& position, float effort);

  const Game& game_;
  Evaluator& network_;
  ThreatSearch threats_;
};

}  // namespace qubic
