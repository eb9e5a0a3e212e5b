#include "mcts/network/features.h"

#include <numeric>
#include <utility>

namespace qubic {
namespace {

// Word by word, since moving a vector's words to where they can be counted costs more.
template <typename Cells>
int count_among(const Cells& line, const Cells& cells) {
  using Words = std::array<Word, kWordsIn<Cells>>;
  int count = 0;
  for (std::size_t word = 0; word < kWordsIn<Cells>; ++word)
    count += std::popcount(std::bit_cast<Words>(line)[word] & std::bit_cast<Words>(cells)[word]);
  return count;
}

}  // namespace

// Lines are grouped by their kind, and by how many of their empty cells are not listed. The last
// group is for the dead ones.
Features::Features(const Game& game)
    : game_(game),
      is_open_(game.rules().has_open_board()),
      members_(game.board().lines().size() * game.rules().line_length + 1),
      group_starts_(line_kinds(game.rules()) * (is_open_ ? game.rules().line_length : 1) + 1) {
  std::iota(candidates_.begin(), candidates_.end(), 0);
}

const Features& Features::describe(const Position& position) {
  const Board& board = game_.board();
  const Bitboard listed = board.near_marks(position.occupied());
  board.with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    list_cells(geometry, static_cast<Cells>(position.occupied()), static_cast<Cells>(listed));
    const std::size_t count = is_open_ ? leave_out_empty_lines(position) : board.lines().size();
    sort_lines(geometry, count, position, static_cast<Cells>(listed));
  });
  list_members();
  return *this;
}

template <typename Cells>
void Features::list_cells(const Geometry<Cells>& geometry, Cells occupied, Cells listed) {
  const Board& board = game_.board();
  const int kinds_per_level = span_of(game_.rules().height());
  std::fill_n(rank_of_cell_.begin(), 8 * sizeof(Cells), kUnlisted);
  Cells tier = geometry.playable(occupied) & listed;
  playable_count_ = count_of(tier);
  std::size_t count = 0;
  for (int height = 0; tier != 0; ++height, tier = geometry.above(tier)) {
    for (const int cell : BitsOf{tier}) {
      const int kind = game_.rules().gravity ? board.level(cell) * kinds_per_level + height : 0;
      if (height > 0)
        supports_[count - playable_count_] =
            rank_of_cell_[cell - geometry.up_left + geometry.up_right];
      rank_of_cell_[cell] = static_cast<Rank>(count);
      cells_[count++] = {static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(kind)};
    }
  }
  cell_count_ = count;
  const int empty_cells = board.cell_count() - count_of(occupied);
  board_ = {static_cast<float>(empty_cells) / static_cast<float>(board.cell_count()),
            static_cast<float>(empty_cells % 2)};
}

// Most of an open board's live lines are empty. A cell's kind says how many of those it lies on,
// and only the others are candidates. Returns their number.
std::size_t Features::leave_out_empty_lines(const Position& position) {
  const Board& board = game_.board();
  const auto [firsts, seconds] = position.marks;
  std::array<std::uint16_t, kMaxLines> empty_lines;
  std::size_t empty_count = 0;
  std::size_t count = 0;
  for (std::uint16_t index = 0; const Bitboard& line : board.lines()) {
    const int sides =
        static_cast<int>((line & firsts) != 0) + static_cast<int>((line & seconds) != 0);
    candidates_[count] = empty_lines[empty_count] = index++;
    count += sides == 1 ? 1 : 0;
    empty_count += sides == 0 ? 1 : 0;
  }
  std::array<std::uint16_t, kMaxCells> kinds{};
  for (const std::uint16_t line : std::span(empty_lines).first(empty_count)) {
    for (const std::uint8_t cell : board.cells_of_line(line)) ++kinds[cell];
  }
  for (auto& [cell, kind] : std::span(cells_).first(cell_count_)) kind = kinds[cell];
  return count;
}

// A counting sort of the candidates, without branches: which lines are live cannot be predicted.
template <typename Cells>
void Features::sort_lines(const Geometry<Cells>& geometry, std::size_t count,
                          const Position& position, Cells listed) {
  const Rules& rules = game_.rules();
  const Player viewer = rules.wild ? Player::kFirst : position.mover();
  const auto own_marks = static_cast<Cells>(position.of(viewer));
  const auto opposing_marks = static_cast<Cells>(position.of(other(viewer)));
  const Cells far = ~(own_marks | opposing_marks | listed);
  const int length = rules.line_length;
  const int first_opposing_kind = span_of(length) - 1;
  const int kinds = line_kinds(rules);
  const int dead = static_cast<int>(group_starts_.size()) - 1;
  Rank* const starts = group_starts_.data();

  // Step 1. Count the lines of each group.
  std::array<std::uint16_t, kMaxLines> groups;
  std::array<Rank, kMaxLines> places;  // Among the lines of the group.
  std::ranges::fill(group_starts_, 0);
  for (std::size_t i = 0; i < count; ++i) {
    const Cells& line = geometry.lines[candidates_[i]];
    const int own = count_among(line, own_marks);
    const int opposing = count_among(line, opposing_marks);
    int group = own + opposing + static_cast<int>(opposing > 0) * first_opposing_kind;
    if constexpr (std::same_as<Cells, Bitboard>) group += kinds * count_among(line, far);
    group += static_cast<int>(own * opposing != 0) * (dead - group);
    groups[i] = static_cast<std::uint16_t>(group);
    places[i] = starts[group]++;
  }

  // Step 2. Make a run of each group.
  Rank end = 0;
  std::uint32_t member_count = 0;
  run_count_ = 0;
  for (int group = 0; group < dead; ++group) {
    const Rank size = std::exchange(starts[group], end);
    if (size == 0) continue;
    const int unlisted = group < kinds ? 0 : group / kinds;
    const int kind = group - unlisted * kinds;
    const int marks = kind > first_opposing_kind ? kind - first_opposing_kind : kind;
    const auto cells_each = static_cast<std::uint16_t>(length - marks - unlisted);
    end += size;
    runs_[run_count_++] = {static_cast<std::uint16_t>(kind), starts[group], end, cells_each,
                           member_count};
    member_count += size * cells_each;
  }

  // Step 3. Put each line in its place.
  line_count_ = starts[dead] = end;
  for (std::size_t i = 0; i < count; ++i) lines_[starts[groups[i]] + places[i]] = candidates_[i];
}

void Features::list_members() {
  Rank* member = members_.data();
  for (const std::uint16_t line : lines()) {
    for (const std::uint8_t cell : game_.board().cells_of_line(line)) {
      const Rank rank = rank_of_cell_[cell];
      *member = rank;
      member += rank != kUnlisted ? 1 : 0;
    }
  }
}

}  // namespace qubic
