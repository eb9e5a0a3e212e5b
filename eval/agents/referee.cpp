#include "eval/agents/referee.h"

#include <fmt/format.h>

#include <algorithm>

namespace qubic {

namespace {

double overrun(double seconds, std::optional<double> allowed) {
  // Less than this is the operating system's doing as likely as the agent's.
  constexpr double kShareForgiven = 0.25;
  constexpr double kSecondsForgiven = 0.005;
  return allowed && seconds > (1 + kShareForgiven) * *allowed + kSecondsForgiven
             ? seconds - *allowed
             : 0;
}

}  // namespace

Turn ask_for_move(Agent& agent, const History& history, const Limits& limits) {
  assert(!history.is_over());
  agent.prepare(history, limits);
  const Stopwatch watch;
  const Decision decision = agent.choose(history, limits);
  const double seconds = decision.seconds.value_or(watch.seconds());
  if (!history.game().is_legal(history.position(), decision.move))
    throw Forfeit("played an illegal move", fmt::format("of index {}", decision.move.index()));
  return {decision.move, {seconds, decision.simulations}, decision.assessment};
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
      record_.forfeit = {mover, forfeit.reason(), forfeit.detail()};
    }
  }
}

void Referee::play_agents_move(Player mover) {
  const Seat& seat = seats_[index_of(mover)];
  Turn turn =
      ask_for_move(*seat.agent, record_.history, seat.own_limit ? limits_.waived() : limits_);
  limits_.monitor.throw_if_stopped();
  turn.cost.overrun =
      overrun(turn.cost.seconds, seat.own_limit ? seat.own_limit->seconds : limits_.seconds);
  if (limits_.clocks && !seat.own_limit)
    limits_.clocks->charge(mover, turn.cost.seconds,
                           limits_.margin.value_or(Clocks::kGraceSeconds));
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
