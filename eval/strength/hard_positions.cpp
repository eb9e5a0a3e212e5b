#include "eval/strength/hard_positions.h"

#include <unordered_set>

#include "engine/solver/solver.h"
#include "engine/tactics/move_scores.h"
#include "eval/agents/threat_agent.h"
#include "eval/openings/openings.h"
#include "support/system/parallel.h"

namespace qubic {
namespace {

class PositionFinder {
 public:
  PositionFinder(const Game& game, Budget budget)
      : game_(game), threats_(game), solver_(game), budget_(std::move(budget)) {
    threats_.hurry_after(budget_.deadline());
  }

  std::optional<TestPosition> find(std::uint64_t seed) {
    constexpr int kAttempts = 300;
    Rng rng(seed);
    for (const bool must_beat_threat : {true, false}) {
      for (int attempt = 0; attempt < kAttempts; ++attempt) {
        budget_.monitor.throw_if_stopped();
        const std::optional<Position> position = candidate(rng);
        if (!position) continue;
        const Move tempting = must_beat_threat
                                  ? choose_by_threats(game_, threats_, *position, rng.next())
                                  : random_move(game_.legal_moves(*position), rng);
        if (const auto test = examine(*position, tempting)) return test;
      }
    }
    return std::nullopt;
  }

 private:
  // A few random moves, then some by `threat`, so that positions are varied but not lopsided.
  std::optional<Position> candidate(Rng& rng) {
    const int cells = game_.board().cell_count();
    std::optional<History> history = random_opening(game_, 1 + rng.below(4 + cells / 16), rng);
    if (!history) return std::nullopt;
    for (int plies = rng.below(std::max(1, cells / (game_.rules().gravity ? 2 : 6)));
         plies > 0 && !history->is_over(); --plies) {
      history->play(choose_by_threats(game_, threats_, history->position(), rng.next()));
    }
    const Position& position = history->position();
    if (history->is_over() || threats_.find_win(position) ||
        game_.sensible_moves(position).size() == 1)
      return std::nullopt;
    return position;
  }

  std::optional<TestPosition> examine(const Position& position, Move tempting) {
    solver_.forget();
    const Player mover = position.mover();
    const Solution solution = solver_.solve(position, budget_, mover);
    if (!solution.move || solution.move == tempting) return std::nullopt;
    const std::optional<Outcome> kept = solver_.value_of(
        position, tempting, {.nodes = 4 * budget_.nodes, .monitor = budget_.monitor}, mover);
    if (kept == solution.value) return std::nullopt;
    if (solution.value == Outcome::kDraw)
      return kept ? std::optional(TestPosition{position}) : std::nullopt;
    return TestPosition{position,
                        MoveSet(*solution.move) |
                            other_wins(position, game_.legal_moves(position) - MoveSet(tempting))};
  }

  // Listing the likeliest of them spares `grade` most of its searches.
  MoveSet other_wins(const Position& position, MoveSet moves) {
    constexpr int kMostTried = 10;
    const PerMove<int> scores = score_moves(game_, position);
    MoveSet wins;
    for (int tried = 0; tried < kMostTried && !moves.empty(); ++tried) {
      const Move move = scores.best_of(moves)[0];
      moves.erase(move);
      if (solver_.value_of(position, move, budget_, position.mover()) == Outcome::kWin)
        wins.insert(move);
    }
    return wins;
  }

  const Game& game_;
  ThreatSearch threats_;
  Solver solver_;
  Budget budget_;
};

}  // namespace

std::vector<TestPosition> find_hard_positions(const Game& game, const PositionOrder& order) {
  constexpr std::size_t kMostFailuresInARow = 100;
  ProgressMeter progress(order.monitor, "finding", "positions",
                         static_cast<std::int64_t>(order.count));
  std::vector<TestPosition> tests;
  std::unordered_set<Position, PositionHash> seen;
  std::size_t tried = 0;
  for (std::size_t failures = 0; tests.size() < order.count && failures < kMostFailuresInARow;) {
    std::vector<std::optional<TestPosition>> found(
        std::min(order.count - tests.size(), kMostFailuresInARow));
    parallel_for(
        found.size(), order.threads, order.monitor, [&](std::size_t index, int /*thread*/) {
          found[index] = PositionFinder(game, {.nodes = order.nodes, .monitor = order.monitor})
                             .find(derive_seed(order.seed, tried + index));
        });
    tried += found.size();
    for (const std::optional<TestPosition>& test : found) {
      const bool fresh =
          test && seen.insert(game.symmetries().canonical(test->position).position).second;
      failures = fresh ? 0 : failures + 1;
      if (!fresh) continue;
      tests.push_back(*test);
      progress.advance();
    }
  }
  return tests;
}

}  // namespace qubic
