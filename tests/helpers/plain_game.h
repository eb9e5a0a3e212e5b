#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "engine/rules/position.h"
#include "engine/rules/rules.h"

namespace qubic::test {

// The rules again, on a plain array and with none of the library's geometry.
class PlainGame {
 public:
  explicit PlainGame(const Rules& rules) : rules_(rules), marks_(rules.cell_count(), kEmpty) {
    for (int first = 0; first < rules.cell_count(); ++first) {
      for (int second = 0; second < rules.cell_count(); ++second) add_line(first, second);
    }
  }

  const std::set<std::vector<int>>& lines() const { return lines_; }

  // -1 if there is none.
  int cell_below(int cell) const {
    if (!rules_.gravity) return -1;
    const int layer_size = rules_.rows * rules_.columns;
    if (rules_.layers > 1) return cell / layer_size % rules_.layers > 0 ? cell - layer_size : -1;
    return cell + rules_.columns < rules_.cell_count() ? cell + rules_.columns : -1;
  }

  void set(const Position& position) {
    for (int cell = 0; cell < rules_.cell_count(); ++cell)
      marks_[cell] = (position.marks[0] & bit(cell)) != 0   ? 0
                     : (position.marks[1] & bit(cell)) != 0 ? 1
                                                            : kEmpty;
  }

  std::uint64_t perft(int depth) {
    if (depth == 0) return 1;
    std::uint64_t count = 0;
    if (!has_line()) after_each_move([&] { count += perft(depth - 1); });
    return count;
  }

  Outcome value() {
    if (has_line()) return rules_.misere ? Outcome::kWin : Outcome::kLoss;
    std::optional<Outcome> best;
    after_each_move([&] {
      if (best != Outcome::kWin) best = std::max(best.value_or(Outcome::kLoss), -value());
    });
    return best.value_or(Outcome::kDraw);
  }

 private:
  static constexpr int kEmpty = 2;

  // Two cells start a line if on every axis they are level or neighbours. It goes on as it began.
  void add_line(int first, int second) {
    std::vector<int> cells(rules_.line_length);
    for (int stride = 1;
         const int side : {rules_.columns, rules_.rows, rules_.layers, rules_.cubes}) {
      const int from = first / stride % side;
      const int step = second / stride % side - from;
      if (std::abs(step) > 1 && (!rules_.wrap || std::abs(step) != side - 1)) return;
      for (int place = 0; place < rules_.line_length; ++place) {
        const int at = rules_.wrap ? (from + place * (step + side)) % side : from + place * step;
        if (at < 0 || at >= side) return;
        cells[place] += stride * at;
      }
      stride *= side;
    }
    std::ranges::sort(cells);
    if (std::ranges::adjacent_find(cells) == cells.end()) lines_.insert(cells);
  }

  bool has_line() const {
    return std::ranges::any_of(lines_, [&](const std::vector<int>& line) {
      return marks_[line[0]] != kEmpty &&
             std::ranges::all_of(line, [&](int cell) { return marks_[cell] == marks_[line[0]]; });
    });
  }

  void after_each_move(const std::function<void()>& visit) {
    const int mover = static_cast<int>(std::ssize(marks_) - std::ranges::count(marks_, kEmpty)) % 2;
    for (int cell = 0; cell < rules_.cell_count(); ++cell) {
      if (marks_[cell] != kEmpty || (cell_below(cell) >= 0 && marks_[cell_below(cell)] == kEmpty))
        continue;
      for (const int mark : {0, 1}) {
        if (!rules_.wild && mark != mover) continue;
        marks_[cell] = mark;
        visit();
      }
      marks_[cell] = kEmpty;
    }
  }

  Rules rules_;
  std::vector<int> marks_;
  std::set<std::vector<int>> lines_;
};

}  // namespace qubic::test
