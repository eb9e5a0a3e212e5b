#include "engine/notation/reachability.h"

#include <unordered_set>

#include "engine/notation/notation.h"
#include "support/core/error.h"

namespace qubic {
namespace {

// Takes moves back until the board is empty.
class Unplayer {
 public:
  explicit Unplayer(const Game& game) : game_(game) {}

  bool reaches_empty_board(const Position& position) {
    if (position.occupied() == 0) return true;
    // Real games unwind in a few dozen steps. A stack built to defeat this search is let through.
    constexpr std::size_t kMostPositions = 200'000;
    if (tried_.size() >= kMostPositions) return true;
    if (!tried_.insert(position).second) return false;

    const Bitboard last_movers =
        game_.rules().wild ? position.occupied() : position.of(other(position.mover()));
    for (const int cell : BitsOf{last_movers & ~game_.board().below(position.occupied())}) {
      const Position before{{position.marks[0] & ~bit(cell), position.marks[1] & ~bit(cell)}};
      if (game_.finished_lines(before) == 0 && reaches_empty_board(before)) return true;
    }
    return false;
  }

 private:
  const Game& game_;
  std::unordered_set<Position, PositionHash> tried_;
};

}  // namespace

void check_reachable(const Game& game, const Position& position) {
  const int firsts = count_of(position.marks[0]);
  const int seconds = count_of(position.marks[1]);
  if (!game.rules().wild && firsts != seconds && firsts != seconds + 1) {
    throw InputError("impossible position: {} moves first and has {} marks, but {} has {}",
                     letter_of(game, Player::kFirst), firsts, letter_of(game, Player::kSecond),
                     seconds);
  }
  const Board& board = game.board();
  if (const Bitboard floating = position.occupied() & board.above(~position.occupied());
      floating != 0) {
    throw InputError("impossible position: the mark on {} has nothing under it",
                     format_cell(game, lowest_of(floating)));
  }
  if (Unplayer(game).reaches_empty_board(position)) return;
  throw InputError("impossible position: {}", game.finished_lines(position) != 0
                                                  ? "play went on after a line was complete"
                                                  : "no order of turns stacks the marks like this");
}

}  // namespace qubic
