#include "play/session/session.h"

#include "play/session/score.h"
#include "support/core/error.h"

namespace qubic {

Session::Session(GameRecord start, const std::array<Agent*, 2>& agents, std::uint64_t seed,
                 bool resumed, const Monitor& monitor)
    : monitor_(monitor),
      referee_(std::move(start), {Seat{agents[0], seed}, Seat{agents[1], seed}},
               {.monitor = monitor}) {
  if (record().history.start() != Position()) why_unranked_ = "it started from a set position";
  if (resumed) why_unranked_ = "it was continued from a file";
}

void Session::play_agents_move() {
  referee_.play_agents(1);
  if (record().forfeit) why_unranked_ = "it ended in a forfeit";
}

Move Session::undo() {
  for (std::size_t ply = record().plies(); ply-- > 0;) {
    if (!record().is_human(record().mover_of(ply))) continue;
    const Move move = record().history.moves()[ply];
    rewind_to(ply);
    return move;
  }
  throw InputError("There is no move of yours to take back");
}

void Session::rewind_to(std::size_t plies) {
  referee_.rewind_to(plies);
  why_unranked_ = "a move was taken back";
}

Hint Session::hint(const AgentRegistry& agents) {
  why_unranked_ = "a hint was used";
  return find_hint(record().history, agents, monitor_);
}

std::optional<Player> Session::human_winner() const {
  for (const Player seat : {Player::kFirst, Player::kSecond}) {
    if (record().is_human(seat) && record().outcome_for(seat) == Outcome::kWin) return seat;
  }
  return std::nullopt;
}

std::optional<RankedWin> Session::ranked_win() const {
  const std::optional<Player> winner = human_winner();
  if (!winner || why_unranked_) return std::nullopt;
  const std::vector<double> times = record().move_times(*winner);
  return RankedWin{*winner, winners_score(times), static_cast<int>(times.size()), total_of(times)};
}

}  // namespace qubic
