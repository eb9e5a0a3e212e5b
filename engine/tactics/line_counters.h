#pragma once

#include "engine/rules/game.h"

namespace qubic {

// What each side lacks of every line, kept up to date from move to move.
//
// `LineSet` has a bit for each line. Every line has a counter of `CounterBits`, and the counters
// are stored a bit to a LineSet, so that a move counts down on all of its lines at once. With
// lines of four, and one column for each line:
//
//     the line        x.x.  x...  ....  xo..        A mark on a cell subtracts 1 from the columns
//     it lacks          2     3     4   dead        of that cell's lines, as in long subtraction.
//     counting          1     1     1     0         A borrow out of the top row means that a line
//     counters[1]       0     0     1               lacks only one mark. Its cells then join
//     counters[0]       0     1     0               `completing`.
template <typename CellSet, typename LineSet, int CounterBits>
class LineCounters {
 public:
  using Cells = CellSet;
  using Lines = LineSet;

  struct Side {
    // The lines free of the opponent's marks that lack two or more, and how many more than two.
    LineSet counting{};
    LineSet counters[CounterBits]{};  // NOLINT(*-c-arrays): std::array would drop the alignment.
    Cells marks = 0;
    Cells completing = 0;  // Of these cells, the empty ones would complete a line.
  };

  LineCounters(const Geometry<Cells>& geometry, int line_length) : geometry_(geometry) {
    for (int line = 0; line < std::ssize(geometry.lines); ++line) {
      fresh_side_.counting[line / kWordBits] |= bit<Word>(line % kWordBits);
      for (const int cell : BitsOf{geometry.lines[line]})
        lines_at_[cell][line / kWordBits] |= bit<Word>(line % kWordBits);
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

  [[gnu::always_inline]] static LineSet lacking_two(const Side& side) {
    LineSet lines = side.counting;
    for (const LineSet& digit : side.counters) lines &= ~digit;
    return lines;
  }

  [[gnu::always_inline]] static LineSet lacking_three(const Side& side) {
    LineSet lines = side.counting & side.counters[0];
    for (int digit = 1; digit < CounterBits; ++digit) lines &= ~side.counters[digit];
    return lines;
  }

  [[gnu::always_inline]] LineSet through(int cell, const LineSet& lines) const {
    return lines & lines_at_[cell];
  }

  [[gnu::always_inline]] static int count(const LineSet& lines) {
    int sum = 0;
    for (std::size_t word = 0; word < kWords; ++word) sum += std::popcount(Word{lines[word]});
    return sum;
  }

  template <typename Visit>
  [[gnu::always_inline]] void for_each(const LineSet& lines, Visit visit) const {
    for (std::size_t word = 0; word < kWords; ++word) {
      for (const int line : BitsOf{Word{lines[word]}})
        visit(geometry_.lines[word * kWordBits + line]);
    }
  }

  [[gnu::always_inline]] Cells cells_of(const LineSet& lines) const {
    Cells cells = 0;
    for_each(lines, [&](Cells line) { cells |= line; });
    return cells;
  }

 private:
  static constexpr std::size_t kWords = sizeof(LineSet) / sizeof(Word);

  [[gnu::always_inline]] void count_down(Side& side, int cell) const {
    LineSet borrow = through(cell, side.counting);
    for (LineSet& digit : side.counters) {
      digit ^= borrow;
      borrow &= digit;
    }
    side.counting &= ~borrow;
    side.completing |= cells_of(borrow);
  }

  Geometry<Cells> geometry_;
  LineSet lines_at_[8 * sizeof(Cells)]{};  // NOLINT(*-c-arrays)
  Side fresh_side_;
};

// Calls `use` with the smallest LineCounters that hold this game's board.
template <typename Use>
auto with_line_counters(const Game& game, Use use) {
  using TwoWords [[gnu::vector_size(16)]] = Word;
  using FourWords [[gnu::vector_size(32)]] = Word;
  constexpr int kShortCounter = 2;
  constexpr int kLongCounter = 7;
  static_assert(8 * sizeof(FourWords) >= kMaxLines && kMaxCells - 2 < 1 << kLongCounter);
  const int length = game.rules().line_length;
  return game.board().with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    if (length - 2 >= 1 << kShortCounter)
      return use(LineCounters<Cells, FourWords, kLongCounter>(geometry, length));
    if (geometry.lines.size() > 8 * sizeof(TwoWords))
      return use(LineCounters<Cells, FourWords, kShortCounter>(geometry, length));
    return use(LineCounters<Cells, TwoWords, kShortCounter>(geometry, length));
  });
}

}  // namespace qubic
