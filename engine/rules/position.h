#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include "engine/rules/types.h"
#include "support/core/random.h"

namespace qubic {

// The marks on the board; their number tells whose turn it is. The Game knows what they mean.
struct Position {
  // The first player's cells, then the second's. Under wild: those holding x, then o.
  std::array<Bitboard, 2> marks{};

  constexpr Bitboard occupied() const { return marks[0] | marks[1]; }
  constexpr int ply() const { return count_of(occupied()); }
  constexpr Player mover() const { return static_cast<Player>(ply() % 2); }
  constexpr Bitboard of(Player player) const { return marks[index_of(player)]; }
  constexpr std::uint64_t hash() const {
    const auto folded = [](Bitboard cells) {
      return words_of(cells)[0] + scramble(words_of(cells)[1]);
    };
    return scramble(scramble(folded(marks[0])) + folded(marks[1]));
  }

  constexpr auto operator<=>(const Position&) const = default;
};

static_assert(sizeof(Position) == 2 * sizeof(Bitboard) && std::is_trivially_copyable_v<Position>,
              "positions are passed by value and fill the searches' tables");

struct PositionHash {
  std::size_t operator()(const Position& position) const noexcept { return position.hash(); }
};

}  // namespace qubic
