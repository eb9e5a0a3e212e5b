#include "eval/agents/simple_agents.h"

namespace qubic {

Decision RandomAgent::choose(const History& history, const Limits& /*limits*/) {
  Rng rng(seed_for(history.position()));
  return {random_move(history.game().legal_moves(history.position()), rng)};
}

HeuristicAgent::HeuristicAgent(const Game& game) : game_(game) {
  const Board& board = game.board();
  PerMove<std::size_t> lines;
  for (const int cell : BitsOf{board.all_cells()})
    lines[Move(cell)] = board.lines_through(cell).size();
  Bitboard cells = 0;
  for (const Move move : lines.best_of(MoveSet(board.all_cells()))) cells |= bit(move.index());
  // Under gravity the centre is its whole stack.
  for (int level = 1; level < game.rules().height(); ++level)
    cells |= board.above(cells) | board.below(cells);
  centre_ = game.moves_on(cells);
}

MoveSet HeuristicAgent::candidates(const Position& position) const {
  if (const MoveSet wins = game_.winning_moves(position); !wins.empty()) return wins;
  if (const MoveSet blocks = game_.blocking_moves(position); !blocks.empty()) return blocks;
  // Misère and wild have nothing to block. Their counterpart is not to hand over the game.
  const MoveSet moves =
      game_.has_forcing_moves() ? game_.legal_moves(position) : game_.sensible_moves(position);
  return (moves & centre_).or_else(moves);
}

Decision HeuristicAgent::choose(const History& history, const Limits& /*limits*/) {
  Rng rng(seed_for(history.position()));
  return {random_move(candidates(history.position()), rng)};
}

}  // namespace qubic
