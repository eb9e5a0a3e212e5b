#include "eval/openings/opening_source.h"

namespace qubic {

int usual_opening_plies(const Game& game) {
  constexpr int kCellsOfSixBySix = 36;
  return game.board().cell_count() >= kCellsOfSixBySix ? 4 : 2;
}

MoveSet opening_moves(const Game& game, const Position& position) {
  constexpr int kLeastGapToEdge = 3;
  const MoveSet moves = game.legal_moves(position) - game.completing_moves(position);
  if (!game.rules().has_open_board()) return moves;
  const Board& board = game.board();
  MoveSet gathered;
  for (const int cell : BitsOf{board.near_marks(position.occupied())}) {
    if (board.cell_beyond(cell, {0, 0, kLeastGapToEdge, kLeastGapToEdge}) &&
        board.cell_beyond(cell, {0, 0, -kLeastGapToEdge, -kLeastGapToEdge}))
      gathered.insert(Move(cell));
  }
  return (moves & gathered).or_else(moves);
}

std::optional<History> random_opening(const Game& game, int plies, Rng& rng) {
  History history(game);
  while (plies-- > 0) {
    const MoveSet moves = opening_moves(game, history.position());
    if (moves.empty()) return std::nullopt;
    history.play(random_move(moves, rng));
  }
  return history.is_over() ? std::nullopt : std::optional(history);
}

}  // namespace qubic
