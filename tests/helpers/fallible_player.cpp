#include "tests/helpers/fallible_player.h"

#include <cmath>

namespace qubic::test {
namespace {

double promise_of(const Game& game, const Position& position, Move move) {
  double promise = 0;
  for (const Bitboard line : game.board().lines_through(game.cell_of(move))) {
    const int own = count_of(line & position.of(position.mover()));
    const int opposing = count_of(line & position.of(other(position.mover())));
    if (opposing == 0) promise += std::pow(3, own);
    if (own == 0 && opposing > 0) promise += 2 * std::pow(3, opposing - 1);
  }
  return promise;
}

}  // namespace

Decision FalliblePlayer::choose(const History& history, const Limits& /*limits*/) {
  const Position& position = history.position();
  for (int threats = 0; threats <= foresight_; ++threats) {
    if (const auto win = threats_.find_win_within(position, threats)) return {win->first()};
  }
  Rng rng(seed_for(position));
  const MoveSet moves = game_.sensible_moves(position);
  PerMove<double> appeal;
  for (const Move move : moves)
    appeal[move] = promise_of(game_, position, move) + noise_ * rng.normal();
  for (MoveSet left = moves; !left.empty();) {
    const Move move = appeal.best_of(left)[0];
    const Position next = game_.play(position, move);
    if (game_.outcome(next) || !threats_.find_win_within(next, foresight_)) return {move};
    left.erase(move);
  }
  return {appeal.best_of(moves)[0]};
}

}  // namespace qubic::test
