#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "engine/rules/types.h"
#include "support/core/random.h"

namespace qubic {

// Stored files hold these. Zero scrambles to zero, so the width of the sets changes nothing.
template <typename Cells>
[[gnu::always_inline]] inline std::uint64_t hash_of_marks(Cells firsts, Cells seconds) {
  const auto folded = [](Cells cells) {
    const auto words = words_of(cells);
    if (cells == Cells{words[0]}) return words[0];
    Word sum = 0;
    for (std::size_t i = words.size(); i-- > 0;) sum = words[i] + scramble(sum);
    return sum;
  };
  return scramble(scramble(folded(firsts)) + folded(seconds));
}

// The marks on the board; their number tells whose turn it is. The Game knows what they mean.
struct Position {
  // The first player's cells, then the second's. Under wild: those holding x, then o.
  std::array<Bitboard, 2> marks{};

  Bitboard occupied() const { return marks[0] | marks[1]; }
  int ply() const { return count_of(occupied()); }
  Player mover() const { return static_cast<Player>(ply() % 2); }
  Bitboard of(Player player) const { return marks[index_of(player)]; }

  std::uint64_t hash() const { return hash_of_marks(marks[0], marks[1]); }

  bool operator==(const Position& other) const {
    return ((marks[0] ^ other.marks[0]) | (marks[1] ^ other.marks[1])) == 0;
  }
  auto operator<=>(const Position&) const = default;
};

static_assert(sizeof(Position) == 2 * sizeof(Bitboard) && std::is_trivially_copyable_v<Position>,
              "positions are passed by value and fill the searches' tables");

struct PositionHash {
  std::size_t operator()(const Position& position) const noexcept { return position.hash(); }
};

}  // namespace qubic
