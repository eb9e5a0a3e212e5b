#include "eval/strength/perfect_play.h"

#include "engine/solver/solver.h"
#include "eval/strength/audit.h"

namespace qubic {

std::optional<Outcome> prove_perfect_play(const Game& game, const AgentFactory& agent, int threads,
                                          const Monitor& monitor) {
  constexpr int kMostCells = 27;
  constexpr std::int64_t kSolverNodes = 20'000;
  constexpr std::int64_t kAuditedPositions = 3000;
  if (game.board().cell_count() > kMostCells) return std::nullopt;

  const std::optional<Outcome> value =
      Solver(game).solve({}, {.nodes = kSolverNodes, .monitor = monitor}).value;
  const auto achieves = [&](Player seat, Outcome goal) {
    return audit(game, agent, {.seat = seat, .goal = goal},
                 {.nodes = kAuditedPositions, .monitor = monitor}, threads)
        .proved;
  };
  bool is_proved = false;
  if (value == Outcome::kDraw) {
    is_proved =
        achieves(Player::kFirst, Outcome::kDraw) && achieves(Player::kSecond, Outcome::kDraw);
  } else if (value) {
    is_proved = achieves(value == Outcome::kWin ? Player::kFirst : Player::kSecond, Outcome::kWin);
  }
  monitor.throw_if_stopped();
  return is_proved ? value : std::nullopt;
}

}  // namespace qubic
