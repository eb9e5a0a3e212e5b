#pragma once

#include <functional>
#include <optional>

#include "engine/solver/proof_search.h"
#include "support/core/bytes.h"

namespace qubic {

struct Solution {
  std::optional<Outcome> value;  // Only if proved.
  std::optional<Move> move;      // One that keeps a proved win or draw.
};

// The value of a position, from a proof search for each side's win. Under a node limit its answers
// depend only on the calls made since it was built or last forgot.
class Solver {
 public:
  static constexpr std::size_t kDefaultTableBytes = 400 * kMegabyte;

  // Told now and then how many more nodes have been searched.
  using OnProgress = std::function<void(std::int64_t nodes)>;

  explicit Solver(const Game& game, std::size_t table_bytes = kDefaultTableBytes,
                  OnProgress on_progress = {})
      : game_(game), search_(game, table_bytes), on_progress_(std::move(on_progress)) {}

  // Most of the budget goes to proving a win for the favourite: by default, the side with the
  // better lines.
  Solution solve(const Position& position, const Budget& budget,
                 std::optional<Player> favourite = std::nullopt);

  // The value of a legal move, for the side that makes it.
  std::optional<Outcome> value_of(const Position& position, Move move, const Budget& budget,
                                  std::optional<Player> favourite = std::nullopt);

  // The value of each legal move that could be proved. They share the budget in rounds.
  PerMove<std::optional<Outcome>> move_values(const Position& position, const Budget& budget);

  void forget() { search_.forget(); }
  std::int64_t nodes() const { return search_.nodes(); }

 private:
  Player side_with_better_lines(const Position& position) const;

  const Game& game_;
  ProofSearch search_;
  OnProgress on_progress_;
};

}  // namespace qubic
