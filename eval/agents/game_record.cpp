#include "eval/agents/game_record.h"

namespace qubic {

std::optional<Outcome> GameRecord::outcome_for(Player seat) const {
  if (forfeit) return forfeit->loser == seat ? Outcome::kLoss : Outcome::kWin;
  return history.outcome_for(seat);
}

Player GameRecord::mover_of(std::size_t ply) const {
  return static_cast<Player>((history.start().ply() + ply) % 2);
}

MoveCost GameRecord::cost_of(std::size_t ply) const {
  return ply < opening_plies() ? MoveCost() : costs[ply - opening_plies()];
}

std::vector<double> GameRecord::move_times(Player seat) const {
  std::vector<double> times;
  for (std::size_t ply = 0; ply < plies(); ++ply) {
    if (mover_of(ply) == seat) times.push_back(cost_of(ply).seconds);
  }
  return times;
}

void GameRecord::add(Move move, MoveCost cost) {
  history.play(move);
  costs.push_back(cost);
}

GameRecord GameRecord::first_plies(std::size_t count) const {
  GameRecord earlier = *this;
  while (earlier.plies() > count) {
    earlier.history.undo();
    if (!earlier.costs.empty()) earlier.costs.pop_back();
    earlier.forfeit.reset();
  }
  return earlier;
}

}  // namespace qubic
