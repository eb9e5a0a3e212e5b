#include "eval/referee.h"

namespace qubic {

PlayedGame play_game(History opening, const std::array<Seat, 2>& seats) {
  PlayedGame played{.history = std::move(opening)};
  History& history = played.history;
  for (const Seat& seat : seats) seat.agent->new_game(seat.seed);
  while (true) {
    if (const auto outcome = history.outcome_for(Player::kFirst)) {
      played.first_player_outcome = *outcome;
      return played;
    }
    throw_if_interrupted();
    const Stopwatch watch;
    const Decision decision =
        seats[index_of(history.position().mover())].agent->choose(history, {});
    played.costs.push_back({watch.seconds(), decision.simulations});
    history.play(decision.move);
  }
}

}  // namespace qubic
