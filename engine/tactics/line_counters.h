#pragma once

#include "engine/rules/game.h"
#include "engine/tactics/line_sets.h"

namespace qubic {

// What each side lacks of every line, kept up to date from move to move.
//
// `Lines` has a bit for each line. Every line has a counter of `CounterBits`, and the counters
// are stored a bit to a set, so that a move counts down on all of its lines at once. With
// lines of four, and one column for each line:
//
//     the line        x.x.  x...  ....  xo..        A mark on a cell subtracts 1 from the columns
//     it lacks          2     3     4   dead        of that cell's lines, as in long subtraction.
//     counting          1     1     1     0         A borrow out of the top row means that a line
//     counters[1]       0     0     1               lacks only one mark. Its cells then join
//     counters[0]       0     1     0               `completing`.
template <typename CellSet, typename SetOfLines, int CounterBits>
class LineCounters {
 public:
  using Cells = CellSet;
  using Lines = SetOfLines;

  struct Side {
    // The lines free of the opponent's marks that lack two or more, and how many more than two.
    Lines counting{};
    std::array<Lines, CounterBits> counters{};
    Cells marks = 0;
    Cells completing = 0;  // Of these cells, the empty ones would complete a line.
  };

  LineCounters(const Geometry<Cells>& geometry, int line_length) : geometry_(geometry) {
    for (int line = 0; line < std::ssize(geometry.lines); ++line) {
      fresh_side_.counting.insert(line);
      for (const int cell : BitsOf{geometry.lines[line]}) lines_at_[cell].insert(line);
    }
    for (const int digit : BitsOf{static_cast<Word>(line_length - 2)})
      fresh_side_.counters[digit] = fresh_side_.counting;
  }

  const Geometry<Cells>& geometry() const { return geometry_; }

  Side side_of(const Position& position, Player player) const {
    Side side = fresh_side_;
    side.marks = static_cast<Cells>(position.of(player));
    for (const int cell : BitsOf{static_cast<Cells>(position.of(other(player)))})
      side.counting &= ~lines_at_[cell];
    for (const int cell : BitsOf{side.marks}) count_down(side, cell);
    return side;
  }

  [[gnu::always_inline]] void place(Side& side, Side& opponent, int cell) const {
    count_down(side, cell);
    side.marks |= bit<Cells>(cell);
    opponent.counting &= ~lines_at_[cell];
  }

  [[gnu::always_inline]] static Lines lacking_two(const Side& side) {
    Lines lines = side.counting;
    for (const Lines& digit : side.counters) lines &= ~digit;
    return lines;
  }

  [[gnu::always_inline]] static Lines lacking_three(const Side& side) {
    Lines lines = side.counting & side.counters[0];
    for (int digit = 1; digit < CounterBits; ++digit) lines &= ~side.counters[digit];
    return lines;
  }

  [[gnu::always_inline]] Lines through(int cell, const Lines& lines) const {
    return lines & lines_at_[cell];
  }

  template <typename Visit>
  [[gnu::always_inline]] void for_each(const Lines& lines, Visit visit) const {
    lines.for_each([&](std::size_t line) { visit(geometry_.lines[line]); });
  }

  [[gnu::always_inline]] Cells cells_of(const Lines& lines) const {
    Cells cells = 0;
    for_each(lines, [&](Cells line) { cells |= line; });
    return cells;
  }

 private:
  [[gnu::always_inline]] void count_down(Side& side, int cell) const {
    Lines borrow = through(cell, side.counting);
    for (Lines& digit : side.counters) {
      digit = digit ^ borrow;
      borrow &= digit;
    }
    side.counting &= ~borrow;
    side.completing |= cells_of(borrow);
  }

  Geometry<Cells> geometry_;
  std::array<Lines, 8 * sizeof(Cells)> lines_at_{};
  Side fresh_side_;
};

// Calls `use` with the smallest LineCounters that hold this game's board. Each size is compiled
// apart, so only the usual ones have their own, and the largest serves the rest.
template <typename Use>
auto with_line_counters(const Game& game, Use use) {
  constexpr int kShortCounter = 2;  // For lines of up to five.
  constexpr int kLongCounter = 8;
  static_assert(kMaxCells - 2 < 1 << kLongCounter);
  const Board& board = game.board();
  const std::size_t lines = board.lines().size();
  const int length = game.rules().line_length;
  const bool is_short = length - 2 < 1 << kShortCounter;
  const auto with_largest = [&](const Geometry<Bitboard>& geometry) {
    if (is_short && lines <= 768)
      return use(LineCounters<Bitboard, LineSet<768>, kShortCounter>(geometry, length));
    return use(LineCounters<Bitboard, LineSet<kMaxLines>, kLongCounter>(geometry, length));
  };
  return board.with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    if constexpr (std::same_as<Cells, Word>) {
      if (is_short && lines <= 128)
        return use(LineCounters<Cells, LineSet<128>, kShortCounter>(geometry, length));
    }
    if constexpr (!std::same_as<Cells, Bitboard>) {
      if (is_short && lines <= 256)
        return use(LineCounters<Cells, LineSet<256>, kShortCounter>(geometry, length));
      if (lines <= 256)
        return use(LineCounters<Cells, LineSet<256>, kLongCounter>(geometry, length));
    }
    return with_largest(board.large_geometry());
  });
}

}  // namespace qubic
