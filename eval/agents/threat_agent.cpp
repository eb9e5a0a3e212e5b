#include "eval/agents/threat_agent.h"

#include "engine/tactics/move_scores.h"

namespace qubic {

Move choose_by_threats(const Game& game, ThreatSearch& threats, const Position& position,
                       std::uint64_t seed) {
  threats.renew_ration();
  if (const auto win = threats.find_win_to_play(position)) return win->first();

  Rng rng(seed);
  const MoveSet moves = game.sensible_moves(position);
  if (moves.size() == 1 || game.surviving_moves(position).empty()) return random_move(moves, rng);

  const PerMove<int> scores = score_moves(game, position);
  std::optional<Move> safe_but_forcing;
  for (MoveSet left = moves; !left.empty();) {
    const Move move = random_move(scores.best_of(left), rng);
    left.erase(move);
    const Position next = game.play(position, move);
    if (const auto reply = threats.find_win(next, ThreatSearch::kRationed)) {
      left = left - threats.refuted_by(position, left, *reply);
    } else if (game.blocking_moves(next).empty()) {
      return move;
    } else if (!safe_but_forcing) {
      safe_but_forcing = move;
    }
  }
  if (safe_but_forcing) return *safe_but_forcing;

  PerMove<int> plies;
  for (const Move move : moves) {
    if (const auto reply =
            threats.find_shortest_win(game.play(position, move), ThreatSearch::kRationed)) {
      plies[move] = reply->plies();
    }
  }
  return random_move(scores.best_of(plies.best_of(moves)), rng);
}

}  // namespace qubic
