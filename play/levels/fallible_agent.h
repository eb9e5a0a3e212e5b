#pragma once

#include <memory>

#include "engine/evaluator/evaluator.h"
#include "engine/tactics/threat_search.h"
#include "eval/agents/agent.h"

namespace qubic {

struct Skill {
  // How many threats ahead it sees, for both sides. At 1.2 it sees two on a fifth of its moves.
  float foresight = 0;

  // Its chance to overlook a diagonal on a move. A straight line is easier to see, and one through
  // a box's corners harder.
  float oversight = 0;

  // Its taste in moves, from counting lines at 0 to the network's at 1.
  float schooling = 1;

  // The higher, the more often it plays its second thoughts.
  float temperature = 1;
};

// Errs as people do. It plays a win that it sees, and otherwise a move to its taste against which
// it sees none. What it misses are slanted lines and long sequences.
class FallibleAgent final : public Agent {
 public:
  FallibleAgent(const Game& game, std::unique_ptr<Evaluator> network, const Skill& skill);

  Decision choose(const History& history, const Limits& limits) override;

 private:
  // What it can see on one move.
  struct Sight {
    int threats;
    std::uint64_t seed;  // Decides which lines it overlooks.
  };

  bool sees_line_in(Bitboard marks, const Sight& sight) const;
  MoveSet seen_completions(MoveSet moves, Bitboard marks, const Sight& sight) const;
  std::optional<Move> seen_win(const Position& position, const Sight& sight);
  PerMove<float> taste(const Position& position, Rng& rng);

  const Game& game_;
  Skill skill_;
  std::unique_ptr<Evaluator> network_;
  ThreatSearch threats_;
};

}  // namespace qubic
