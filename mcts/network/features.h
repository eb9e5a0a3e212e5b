#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/game.h"

namespace qubic {

// What the network is told about a position: its empty cells and its live lines, which are known by
// their ranks in the lists here. On an open board, only the cells near marks are listed, and only
// the lines that hold a mark. One instance serves one thread, and allocates only when it is made.
class Features {
 public:
  // A live line is empty, or holds some marks of the mover, or some of the opponent (wild: x, or
  // o).
  static int line_kinds(const Rules& rules) { return 2 * span_of(rules.line_length) - 1; }
  // Under gravity a cell has a level, and a height above its stack's playable cell. On an open
  // board it lies on some empty lines, in four directions.
  static int cell_kinds(const Rules& rules) {
    if (rules.has_open_board()) return 4 * rules.line_length + 1;
    return rules.gravity ? span_of(rules.height()) * span_of(rules.height()) : 1;
  }
  // The share of cells that are empty, and the parity of their number.
  static constexpr int kBoardInputs = 2;

  // A cell that is not listed has the logit 0. On an open board the listed ones start this far
  // ahead, so that even an untrained network plays near the marks.
  static float head_start(const Rules& rules) { return rules.has_open_board() ? 8 : 0; }

  struct Item {
    std::uint16_t index;
    std::uint16_t kind;
  };

  using Rank = std::uint16_t;

  // Neighbours in `lines`. They are of one kind, and have equally many listed cells.
  struct LineRun {
    std::uint16_t kind;
    Rank first, end;
    std::uint16_t cells_each;
    std::uint32_t first_member;
  };

  explicit Features(const Game& game);

  // Replaces the position that was described before.
  const Features& describe(const Position& position);

  std::span<const Item> cells() const { return {cells_.data(), cell_count_}; }
  std::span<const std::uint16_t> lines() const { return {lines_.data(), line_count_}; }
  std::span<const LineRun> line_runs() const { return {runs_.data(), run_count_}; }

  // Calls visit(line, its listed cells) for each line. The usual numbers of cells are compiled
  // apart.
  template <typename Visit>
  void for_each_line(const LineRun& run, Visit visit) const {
    const auto visit_all = [&]<std::size_t Extent>() {
      const std::size_t size = Extent == std::dynamic_extent ? run.cells_each : Extent;
      const Rank* members = &members_[run.first_member];
      for (std::size_t line = run.first; line < run.end; ++line, members += size)
        visit(line, std::span<const Rank, Extent>(members, size));
    };
    if (run.cells_each == 5) return visit_all.template operator()<5>();
    if (run.cells_each == 4) return visit_all.template operator()<4>();
    if (run.cells_each == 3) return visit_all.template operator()<3>();
    if (run.cells_each == 2) return visit_all.template operator()<2>();
    visit_all.template operator()<std::dynamic_extent>();
  }

  // The playable cells come first. Each of the others lies on an empty cell, which this names.
  std::size_t playable_count() const { return playable_count_; }
  std::span<const Rank> supports() const {
    return {supports_.data(), cell_count_ - playable_count_};
  }

  const std::array<float, kBoardInputs>& board() const { return board_; }

 private:
  // Stored models have rows for lines and stacks of at least this length.
  static int span_of(int length) { return std::max(length, 5); }

  template <typename Cells>
  void list_cells(const Geometry<Cells>& geometry, Cells occupied, Cells listed);
  std::size_t leave_out_empty_lines(const Position& position);
  template <typename Cells>
  void sort_lines(const Geometry<Cells>& geometry, std::size_t count, const Position& position,
                  Cells listed);
  void list_members();

  static constexpr Rank kUnlisted = 0xffff;

  const Game& game_;
  bool is_open_;
  std::vector<Rank> members_;
  std::vector<Rank> group_starts_;

  // Only their starts are filled.
  std::array<std::uint16_t, kMaxLines> candidates_;  // The lines that may be listed.
  std::array<Item, kMaxCells> cells_;
  std::array<Rank, kMaxCells> supports_;
  std::array<std::uint16_t, kMaxLines> lines_;
  std::array<LineRun, kMaxLines> runs_;
  std::array<Rank, kMaxCells> rank_of_cell_;
  std::size_t run_count_ = 0;
  std::size_t line_count_ = 0;
  std::size_t cell_count_ = 0;
  std::size_t playable_count_ = 0;
  std::array<float, kBoardInputs> board_{};
};

}  // namespace qubic
