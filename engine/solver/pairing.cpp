#include "engine/solver/pairing.h"

#include <algorithm>
#include <span>

namespace qubic {
namespace {

// Gives sets of cells a cell of their own each time they ask, by Kuhn's augmenting paths.
class Matching {
 public:
  bool give_a_cell_to(Bitboard choices) {
    Bitboard tried = 0;
    return augment(choices, tried);
  }

 private:
  bool augment(Bitboard choices, Bitboard& tried) {
    const Bitboard free = choices & ~given_;
    for (const int cell : BitsOf{free != 0 ? free : choices}) {
      if ((tried & bit(cell)) != 0) continue;
      tried |= bit(cell);
      if (free == 0 && !augment(holders_choices_[cell], tried)) continue;
      holders_choices_[cell] = choices;
      given_ |= bit(cell);
      return true;
    }
    return false;
  }

  Bitboard given_ = 0;
  std::array<Bitboard, kMaxCells> holders_choices_{};
};

}  // namespace

bool can_be_stopped_by_pairing(const Game& game, const Position& position, Player attacker) {
  const int most_pairs = (game.board().cell_count() - position.ply()) / 2;
  std::array<Bitboard, kMaxCells / 2> needs;  // Each must hold a pair.
  int count = 0;
  for (const Bitboard line : game.board().lines()) {
    if ((line & position.of(other(attacker))) != 0) continue;
    const Bitboard gaps = line & ~position.occupied();
    const std::span earlier(needs.data(), count);
    const auto shared =
        std::ranges::find_if(earlier, [&](Bitboard need) { return has_several(need & gaps); });
    if (shared != earlier.end()) {
      *shared &= gaps;
    } else if (count < most_pairs) {
      needs[count++] = gaps;
    } else {
      return false;
    }
  }
  Matching matching;
  for (int cells = 0; cells < 2 * count; ++cells) {
    if (!matching.give_a_cell_to(needs[cells / 2])) return false;
  }
  return true;
}

bool can_be_mirrored(const Game& game, const Position& position) {
  if (position.mover() != Player::kFirst) return false;
  return std::ranges::any_of(game.symmetries().all(), [&](const Symmetry& symmetry) {
    for (const Move mark : MoveSet(position.marks[0])) {
      if (!MoveSet(position.marks[1]).contains(symmetry.apply(mark))) return false;
    }
    for (const Move cell : MoveSet(game.board().all_cells())) {
      if (symmetry.apply(cell) == cell || symmetry.apply(cell) != symmetry.undo(cell)) return false;
    }
    return true;
  });
}

}  // namespace qubic
