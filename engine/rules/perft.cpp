#include "engine/rules/perft.h"

#include <atomic>

#include "support/system/parallel.h"

namespace qubic {
namespace {

// The game must not have been won. A full board has no moves, so it needs no check.
std::uint64_t count_sequences(const Game& game, const Position& position, int depth,
                              const Monitor& monitor) {
  const MoveSet moves = game.legal_moves(position);
  if (depth == 1) return moves.size();
  if (depth > 3) monitor.throw_if_stopped();
  std::uint64_t count = 0;
  for (const Move move : moves - game.completing_moves(position)) {
    count += count_sequences(game, game.play(position, move), depth - 1, monitor);
  }
  return count;
}

}  // namespace

std::uint64_t perft(const Game& game, const Position& position, int depth, int threads,
                    const Monitor& monitor) {
  if (depth == 0) return 1;
  if (game.outcome(position) || position.ply() + depth > game.board().cell_count()) return 0;
  if (depth == 1) return count_sequences(game, position, depth, monitor);
  const MoveSet moves = game.legal_moves(position) - game.completing_moves(position);
  std::atomic<std::uint64_t> count{0};
  parallel_for(moves.size(), threads, monitor, [&](std::size_t rank, int /*thread*/) {
    count += count_sequences(game, game.play(position, moves[static_cast<int>(rank)]), depth - 1,
                             monitor);
  });
  return count;
}

}  // namespace qubic
