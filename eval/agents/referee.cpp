#include "eval/agents/referee.h"

namespace qubic {

PlayedGame play_game(History opening, const std::array<Seat, 2>& seats, const Limits& limits) {
  PlayedGame played{.history = std::move(opening)};
  History& history = played.history;
  Limits current = limits;
  int seat = 0;
  try {
    for (; seat < 2; ++seat) seats[seat].agent->new_game(seats[seat].seed);
    while (!history.is_over()) {
      throw_if_interrupted();
      seat = index_of(history.position().mover());
      const bool exempt = seats[seat].keeps_own_limit;
      const Stopwatch watch;
      const Decision decision = seats[seat].agent->choose(history, exempt ? Limits() : current);
      const double seconds = watch.seconds();
      if (current.clocks && !exempt) {
        double& left = current.clocks->left[seat];
        if (seconds > left + Clocks::kGraceSeconds) throw Forfeit("lost on time");
        left = std::max(left - seconds, 0.0) + current.clocks->increment[seat];
      }
      played.costs.push_back({seconds, decision.simulations});
      history.play(decision.move);
    }
    played.first_player_outcome = *history.outcome_for(Player::kFirst);
  } catch (const Forfeit& forfeit) {
    throw_if_interrupted();  // The signal may be what stopped the engine.
    played.forfeit = forfeit.what();
    played.first_player_outcome = seat == 0 ? Outcome::kLoss : Outcome::kWin;
  }
  return played;
}

}  // namespace qubic
