#pragma once

#include <algorithm>
#include <array>

#include "engine/rules/board.h"

namespace qubic {

// The parity argument under gravity. The side that has just moved, the follower, answers each move
// on top of it, and so gets every second cell, counting down from the top of each stack (Allis's
// claimeven). Stacks with an odd number of empty cells are paired by their playable ones.
//
//      f f f f      f  the follower's
//      m m m m      m  the mover's
//      f p p f      p  a pair: the mover gets one at most
//      m x o m
//
// That needs an even number of empty cells. If it is odd, one stack is counted instead from a cell
// on which the follower would win, since no play gets past it.
template <typename Cells>
class FollowUp {
 public:
  FollowUp(const Board& board, const Geometry<Cells>& geometry)
      : geometry_(geometry), all_(static_cast<Cells>(board.all_cells())) {
    for (Cells level = all_ & ~geometry.below(all_); level != 0;
         level = geometry.below(geometry.below(level)))
      even_from_top_ |= level;
    for (const int cell : BitsOf{all_}) {
      for (Cells next = bit<Cells>(cell); (next = geometry.below(next)) != 0;) under_[cell] |= next;
      for (Cells next = bit<Cells>(cell); (next = geometry.above(next)) != 0;) over_[cell] |= next;
    }
  }

  Cells even_from_top() const { return even_from_top_; }

  // The most that the mover can get against it. `followers_wins` are cells that complete its lines.
  Outcome ceiling(Cells mover, Cells follower, Cells followers_wins) const {
    const Cells empty = all_ & ~(mover | follower);
    const Cells open = geometry_.playable(mover | follower);
    if (count_of(empty) % 2 == 0) return ceiling_when(mover, follower, empty, even_from_top_, open);
    for (const int top : BitsOf{followers_wins & empty & ~open & ~even_from_top_}) {
      const Cells answers = even_from_top_ ^ (under_[top] | bit<Cells>(top));
      if (ceiling_when(mover, follower, empty & ~over_[top], answers, open) == Outcome::kLoss)
        return Outcome::kLoss;
    }
    return Outcome::kWin;
  }

 private:
  Outcome ceiling_when(Cells mover, Cells follower, Cells in_play, Cells answers,
                       Cells open) const {
    const Cells claimed = in_play & answers & ~open;
    const Cells movers_at_most = mover | (in_play & ~claimed);
    const Cells followers_lines = geometry_.complete_lines(follower | claimed);
    const Outcome if_stopped = followers_lines != 0 ? Outcome::kLoss : Outcome::kDraw;
    if (geometry_.complete_lines(movers_at_most) == 0) return if_stopped;

    Cells unpaired = open & answers;
    for (const Cells line : geometry_.lines) {
      if ((line & ~movers_at_most) != 0) continue;
      if (completes_first(follower, followers_lines & claimed, line & in_play)) continue;
      if (!has_several(line & unpaired)) return Outcome::kWin;
      unpaired &= ~line | without_lowest(without_lowest(line & unpaired));
    }
    return if_stopped;
  }

  // Whether the follower has a line by the time that the mover can fill these cells (aftereven).
  bool completes_first(Cells follower, Cells claimed, Cells gaps) const {
    Cells earlier = 0;
    for (const int cell : BitsOf{gaps}) earlier |= under_[cell] & claimed;
    return earlier != 0 && geometry_.complete_lines(follower | earlier) != 0;
  }

  Geometry<Cells> geometry_;
  Cells all_;
  Cells even_from_top_ = 0;
  std::array<Cells, 8 * sizeof(Cells)> under_{};
  std::array<Cells, 8 * sizeof(Cells)> over_{};
};

}  // namespace qubic
