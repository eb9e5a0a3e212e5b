#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <unordered_set>

#include "eval/agents/registry.h"
#include "play/coach/prover.h"
#include "play/coach/puzzle.h"

namespace qubic {

// What is not set may be anything.
struct PuzzleWish {
  std::optional<Theme> theme;
  std::optional<Difficulty> difficulty;
  std::optional<int> length;

  // A sentence that says how the puzzle differs from this wish, or none.
  std::string misfit_text(const Game& game, const Puzzle& puzzle) const;
};

// Lets an agent play itself, and searches its games for puzzles in which every move can be judged.
class PuzzleFinder {
 public:
  PuzzleFinder(const Game& game, const AgentFactory& player, SolverOptions solver,
               std::uint64_t seed, const Monitor& monitor = {});

  // A new puzzle as wished for or, if a short search finds none, the nearest. Throws
  // InputError if the game seems to have none.
  Puzzle next(const PuzzleWish& wish);

 private:
  using Filter = std::function<bool(const Puzzle&)>;

  std::optional<Puzzle> search(Theme theme, const PuzzleWish& wish);
  std::vector<Position> positions_of_a_game();
  std::optional<Puzzle> threats_puzzle(const Position& position);
  std::optional<Puzzle> defence_puzzle(const Position& position, const Filter& is_worth_proving);
  std::optional<Puzzle> quiet_puzzle(const Position& position, const Filter& is_worth_proving);
  std::optional<MoveSet> moves_that_reach(Outcome goal, const Position& position, MoveSet moves,
                                          int most);

  const Game& game_;
  std::unique_ptr<Agent> player_;
  Rng rng_;
  Monitor monitor_;
  Prover prover_;
  std::unordered_set<Position, PositionHash> already_set_;
};

}  // namespace qubic
