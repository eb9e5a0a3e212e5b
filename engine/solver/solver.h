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

// Whether one side wins, which can be far quicker to prove than the position's value.
struct WinRuling {
  bool wins;
  Solution solution;  // If the side is the mover's opponent and does not win, its move holds.
};

struct SolverOptions {
  // Orders the moves, in place of line counts. It changes how long an answer takes, and no more.
  EvaluatorFactory guide;

  std::size_t table_bytes = kSearchBytes;

  // The others join in once a proof turns out to be long, so that short ones repeat.
  int threads = 1;
  ThreadRunner run_threads;

  // Told now and then how many more nodes have been searched. No thread is searching meanwhile.
  std::function<void(std::int64_t nodes)> on_progress;

  SolverOptions telling(std::function<void(std::int64_t nodes)> listener) const {
    SolverOptions options = *this;
    options.on_progress = std::move(listener);
    return options;
  }
};

// A default budget, given that for a small board. A large board's nodes take about five times as
// long.
inline std::int64_t nodes_for_board(const Game& game, std::int64_t on_a_small_board) {
  return game.rules().is_large() ? on_a_small_board / 5 : on_a_small_board;
}

// The value of a position, from a proof search for each side's win. On one thread and under a node
// limit, its answers depend only on the calls made since it was built or last forgot.
class Solver {
 public:
  explicit Solver(const Game& game, SolverOptions options = {});

  // Most of the budget goes to proving a win for the favourite, or else for the side that looks
  // nearer to one.
  Solution solve(const Position& position, const Budget& budget,
                 std::optional<Player> favourite = std::nullopt);

  // Ends as soon as that side's win is proved or ruled out. Nothing if the budget ends first.
  std::optional<WinRuling> rule_on_win(Player side, const Position& position, const Budget& budget,
                                       std::optional<Player> favourite = std::nullopt);

  // The value of a legal move, for the side that makes it.
  std::optional<Outcome> value_of(const Position& position, Move move, const Budget& budget,
                                  std::optional<Player> favourite = std::nullopt);

  // The value of each legal move that could be proved. Those that are not known already share the
  // budget in rounds.
  PerMove<std::optional<Outcome>> move_values(const Position& position, const Budget& budget);

  void forget();
  std::int64_t nodes() const { return team_->nodes; }
  ProofTable& table() { return team_->table; }

 private:
  using Verdicts = std::array<std::optional<ProofSearch::Verdict>, 2>;  // By attacker.

  Verdicts prove_wins(const Position& position, const Budget& budget,
                      std::optional<Player> favourite, std::optional<Player> only_question);
  std::optional<ProofSearch::Verdict> prove(const ProofSearch::Task& task);
  std::optional<Outcome> known_value(const Position& position) const;
  void add_search();

  const Game& game_;
  SolverOptions options_;
  std::unique_ptr<ProofTeam> team_;
  std::vector<ProofSearch> searches_;  // One for each thread that has been needed.
  std::int64_t nodes_when_forgot_ = 0;
};

}  // namespace qubic
