#include "eval/agents/referee.h"

#include <fmt/format.h>

#include <algorithm>

namespace qubic {

Turn ask_for_move(Agent& agent, const History& history, const Limits& limits) {
  assert(!history.is_over());
  agent.prepare(history, limits.monitor);
  const Stopwatch watch;
  const Decision decision = agent.choose(history, limits);
  const double seconds = watch.seconds();
  if (!history.game().is_legal(history.position(), decision.move))
    throw Forfeit(fmt::format("played an illegal move, of index {}", decision.move.index()));
  return {decision.move, {seconds, decision.simulations}};
}

Referee::Referee(GameRecord start, const std::array<Seat, 2>& seats, Limits limits)
    : record_(std::move(start)), seats_(seats), limits_(std::move(limits)) {
  for (const Seat& seat : seats_) {
    if (seat.agent != nullptr) seat.agent->new_game(seat.seed);
  }
}

void Referee::play_agents(int most_moves) {
  for (; most_moves > 0 && !record_.is_over(); --most_moves) {
    const Player mover = record_.history.position().mover();
    if (seats_[index_of(mover)].agent == nullptr) return;
    try {
      play_agents_move(mover);
    } catch (const Forfeit& forfeit) {
      limits_.monitor.throw_if_stopped();  // Whatever stops us may have stopped an engine too.
      record_.forfeit = {mover, forfeit.what()};
    }
  }
}

void Referee::play_agents_move(Player mover) {
  const Seat& seat = seats_[index_of(mover)];
  const Turn turn =
      ask_for_move(*seat.agent, record_.history,
                   seat.keeps_own_limit ? Limits{.monitor = limits_.monitor} : limits_);
  limits_.monitor.throw_if_stopped();
  if (limits_.clocks && !seat.keeps_own_limit) limits_.clocks->charge(mover, turn.cost.seconds);
  record_.add(turn.move, turn.cost);
}

void Referee::play(Move move, double seconds) {
  assert(!record_.is_over() &&
         seats_[index_of(record_.history.position().mover())].agent == nullptr);
  record_.add(move, {seconds});
}

GameRecord play_game(History opening, const std::array<Seat, 2>& seats, const Limits& limits) {
  Referee referee({std::move(opening)}, seats, limits);
  referee.play_agents();
  assert(referee.record().is_over());
  return std::move(referee).take_record();
}

}  // namespace qubic
