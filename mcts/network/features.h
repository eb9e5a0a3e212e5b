#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/rules/game.h"
#include "mcts/network/model.h"

namespace qubic {

// What the network is told about a position: its empty cells and its live lines, which are known by
// their ranks in the lists here. On an open board, only the cells near marks are listed, and only
// the lines that hold a mark. One instance serves one thread, and allocates only when it is made.
class Features {
 public:
  // A cell that is not listed has the logit 0. On an open board the listed ones start this far
  // ahead, so that even an untrained network plays near the marks.
  static float head_start(const Rules& rules) { return rules.has_open_board() ? 8 : 0; }

  struct Item {
    std::uint16_t index;
    std::uint16_t kind;
  };

  using Rank = std::uint16_t;

  // A listed cell of a line: how many bytes into an array of the cells' vectors its own lies.
  struct Member {
    std::uint16_t offset;

    template <typename Vectors>
    auto& in(Vectors& vectors) const {
      using Vector = std::remove_reference_t<decltype(vectors[0])>;
      using Byte = std::conditional_t<std::is_const_v<Vector>, const char, char>;
      return *reinterpret_cast<Vector*>(reinterpret_cast<Byte*>(vectors.data()) + offset);
    }
  };

  // Neighbours in `lines`. They are of one kind, and have equally many listed cells.
  struct LineRun {
    std::uint16_t kind;
    Rank first, end;
    std::uint16_t cells_each;
    std::uint32_t first_member;
  };

  // For a network whose vectors take so many bytes each, at most 256.
  Features(const Game& game, NetworkShape shape, std::size_t vector_bytes = 1);

  // Replaces the position that was described before.
  const Features& describe(const Position& position);

  std::span<const Item> cells() const { return {cells_.data(), cell_count_}; }
  std::span<const std::uint16_t> lines() const { return {lines_.data(), line_count_}; }
  std::span<const LineRun> line_runs() const { return {runs_.data(), run_count_}; }

  // Calls visit(line, its members) for each line. The usual numbers of members are compiled apart,
  // and come as copies, which can stay in registers.
  template <typename Visit>
  void for_each_line(const LineRun& run, Visit visit) const {
    const Member* members = &members_[run.first_member];
    const std::size_t size = run.cells_each;
    const auto visit_all = [&]<std::size_t... I>(std::index_sequence<I...> /*places*/) {
      for (std::size_t line = run.first; line < run.end; ++line, members += sizeof...(I))
        visit(line, std::array{members[I]...});
    };
    if (size == 3) return visit_all(std::make_index_sequence<3>());
    if (size == 4) return visit_all(std::make_index_sequence<4>());
    if (size == 2) return visit_all(std::make_index_sequence<2>());
    for (std::size_t line = run.first; line < run.end; ++line, members += size)
      visit(line, std::span(members, size));
  }

  // The playable cells come first. Each of the others lies on an empty cell, which this names.
  std::size_t playable_count() const { return playable_count_; }
  std::span<const Rank> supports() const {
    return {supports_.data(), cell_count_ - playable_count_};
  }

  std::span<const float> board() const { return board_; }

 private:
  // A Bitboard also serves as a set of up to 256 lines. A large board's lines take several pages.
  static constexpr int kMostPages = kMaxLines / kMaxCells;
  using Page = std::array<Bitboard, kMaxCells>;  // For each cell, the lines through it.

  template <typename Cells>
  void list_cells(const Geometry<Cells>& geometry, Cells occupied, Cells listed);
  template <int Digits>
  void list_lines(const Position& position, Bitboard listed);
  void add_run(int kind, int cells_each, std::span<const Bitboard> lines);
  void count_empty_lines(std::span<const Bitboard> empty_lines);
  template <std::size_t Length>
  void list_members();

  static constexpr Rank kUnlisted = 0xffff;

  const Game& game_;
  Vocabulary vocabulary_;
  std::size_t vector_bytes_;
  bool is_open_;
  std::vector<Page> pages_;
  std::array<Bitboard, kMostPages> all_lines_{};
  std::vector<Member> members_;

  // Only their starts are filled.
  std::array<Item, kMaxCells> cells_;
  std::array<Rank, kMaxCells> supports_;
  std::array<std::uint16_t, kMaxLines> lines_;
  std::array<LineRun, kMaxLines> runs_;
  std::array<Rank, kMaxCells> rank_of_cell_;
  std::size_t run_count_ = 0;
  std::size_t line_count_ = 0;
  std::uint32_t member_count_ = 0;
  std::size_t cell_count_ = 0;
  std::size_t playable_count_ = 0;
  std::vector<float> board_;
};

auto sum_over(const auto& members, const auto& vectors) {
  auto sum = members[0].in(vectors);
  for (std::size_t i = 1; i < members.size(); ++i) sum += members[i].in(vectors);
  return sum;
}

// NOLINTNEXTLINE(*-value-param): a copy cannot alias `vectors`, and so stays in registers.
void add_to_each(const auto& members, auto& vectors, auto addend) {
  for (const Features::Member member : members) member.in(vectors) += addend;
}

}  // namespace qubic
