#include "engine/rules/perft.h"

#include <atomic>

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

std::uint64_t perft(const Game& game, const Position& position, int depth, const Monitor& monitor,
                    int threads, const ThreadRunner& run_threads) {
  if (depth == 0) return 1;
  if (game.outcome(position) || position.ply() + depth > game.board().cell_count()) return 0;
  if (depth == 1 || threads == 1) return count_sequences(game, position, depth, monitor);
  const MoveSet moves = game.legal_moves(position) - game.completing_moves(position);
  std::atomic<std::uint64_t> count{0};
  std::atomic<int> next{0};
  const auto count_some = [&](int /*thread*/) {
    for (int rank = next++; rank < moves.size(); rank = next++)
      count += count_sequences(game, game.play(position, moves[rank]), depth - 1, monitor);
  };
  run_threads(threads, count_some, [&] { next = moves.size(); });
  return count;
}

}  // namespace qubic
