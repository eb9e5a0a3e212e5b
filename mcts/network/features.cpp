#include "mcts/network/features.h"

namespace qubic {
namespace {

// A count for each of a page's lines. Each binary digit of all the counts is one set, so that
// adding a cell's lines takes a few operations.
template <int Digits>
class LineTally {
 public:
  // Returns the lines that were counted.
  Bitboard add(const std::array<Bitboard, kMaxCells>& lines_through, Bitboard cells) {
    std::array<Bitboard, Digits> digits = digits_;
    Bitboard counted = 0;
    for (const int cell : BitsOf{cells}) {
      Bitboard carry = lines_through[cell];
      counted |= carry;
      for (Bitboard& digit : digits) {
        const Bitboard next_carry = digit & carry;
        digit = digit ^ carry;
        carry = next_carry;
      }
    }
    digits_ = digits;
    return counted;
  }

  Bitboard those_with(int count, Bitboard lines) const {
    for (int place = 0; place < Digits; ++place)
      lines &= digits_[place] ^ Bitboard::all_or_none((count >> place & 1) == 0);
    return lines;
  }

 private:
  std::array<Bitboard, Digits> digits_{};
};

}  // namespace

Features::Features(const Game& game, NetworkShape shape, std::size_t vector_bytes)
    : game_(game),
      vocabulary_(game.rules(), shape.fits_any_board),
      vector_bytes_(vector_bytes),
      is_open_(game.rules().has_open_board()),
      pages_((game.board().lines().size() + kMaxCells - 1) / kMaxCells),
      members_(game.board().lines().size() * game.rules().line_length + 1),
      board_(vocabulary_.rule_inputs()) {
  board_.insert(board_.begin(), Vocabulary::kPositionInputs, 0);
  assert(vector_bytes * (kMaxCells - 1) <= UINT16_MAX);
  for (int line = 0; line < std::ssize(game.board().lines()); ++line) {
    all_lines_[line / kMaxCells] |= bit(line % kMaxCells);
    for (const std::uint8_t cell : game.board().cells_of_line(line))
      pages_[line / kMaxCells][cell] |= bit(line % kMaxCells);
  }
}

const Features& Features::describe(const Position& position) {
  const Board& board = game_.board();
  const Bitboard listed = board.near_marks(position.occupied());
  board.with_geometry([&]<typename Cells>(const Geometry<Cells>& geometry) {
    list_cells(geometry, static_cast<Cells>(position.occupied()), static_cast<Cells>(listed));
  });
  const int length = game_.rules().line_length;
  length < 8 ? list_lines<3>(position, listed) : list_lines<8>(position, listed);
  length == 4   ? list_members<4>()
  : length == 5 ? list_members<5>()
                : list_members<std::dynamic_extent>();
  return *this;
}

template <typename Cells>
void Features::list_cells(const Geometry<Cells>& geometry, Cells occupied, Cells listed) {
  const Board& board = game_.board();
  const int empty_cells = board.cell_count() - count_of(occupied);
  std::fill_n(rank_of_cell_.begin(), 8 * sizeof(Cells), kUnlisted);
  Cells tier = geometry.playable(occupied) & listed;
  playable_count_ = count_of(tier);
  std::size_t count = 0;
  for (int height = 0; tier != 0; ++height, tier = geometry.above(tier)) {
    for (const int cell : BitsOf{tier}) {
      const int kind = game_.rules().gravity
                           ? vocabulary_.stacked_cell_kind(board.level(cell), height, empty_cells)
                           : 0;
      if (height > 0)
        supports_[count - playable_count_] =
            rank_of_cell_[cell - geometry.up_left + geometry.up_right];
      rank_of_cell_[cell] = static_cast<Rank>(count);
      cells_[count++] = {static_cast<std::uint16_t>(cell), static_cast<std::uint16_t>(kind)};
    }
  }
  cell_count_ = count;
  board_[0] = static_cast<float>(empty_cells) / static_cast<float>(board.cell_count());
  board_[1] = static_cast<float>(empty_cells % 2);
}

template <int Digits>
void Features::list_lines(const Position& position, Bitboard listed) {
  using Lines = std::array<Bitboard, kMostPages>;
  const Rules& rules = game_.rules();
  const Player viewer = rules.wild ? Player::kFirst : position.mover();
  const std::size_t pages = pages_.size();

  // Step 1. Count the marks on every line, and on an open board its listed cells.
  std::array<LineTally<Digits>, kMostPages> marks_on;
  std::array<LineTally<Digits>, kMostPages> listed_on;
  Lines own;
  Lines opposing;
  Lines empty;
  for (std::size_t page = 0; page < pages; ++page) {
    const Bitboard with_own = marks_on[page].add(pages_[page], position.of(viewer));
    const Bitboard with_opposing = marks_on[page].add(pages_[page], position.of(other(viewer)));
    own[page] = with_own & ~with_opposing;
    opposing[page] = with_opposing & ~with_own;
    empty[page] = all_lines_[page] & ~(with_own | with_opposing);
    if (is_open_) listed_on[page].add(pages_[page], listed);
  }

  // Step 2. Most of an open board's live lines are empty, so it has them only in its cells' kinds.
  run_count_ = line_count_ = member_count_ = 0;
  if (is_open_) {
    count_empty_lines({empty.data(), pages});
  } else {
    add_run(vocabulary_.line_kind(LineOwner::kNobody, 0), rules.line_length, {empty.data(), pages});
  }

  // Step 3. Make a run of the lines that are alike in owner, marks and listed cells.
  for (const LineOwner owner : {LineOwner::kOwn, LineOwner::kOpposing}) {
    const Lines& owned = owner == LineOwner::kOwn ? own : opposing;
    for (int marks = 1; marks < rules.line_length; ++marks) {
      const int unmarked = rules.line_length - marks;
      for (int cells = is_open_ ? 1 : unmarked; cells <= unmarked; ++cells) {
        Lines alike;
        for (std::size_t page = 0; page < pages; ++page) {
          alike[page] = marks_on[page].those_with(marks, owned[page]);
          if (is_open_) alike[page] = listed_on[page].those_with(cells, alike[page]);
        }
        add_run(vocabulary_.line_kind(owner, marks), cells, {alike.data(), pages});
      }
    }
  }
}

void Features::add_run(int kind, int cells_each, std::span<const Bitboard> lines) {
  std::size_t end = line_count_;
  for (int first = 0; const Bitboard page : lines) {
    if (page != 0) {
      for (const int line : BitsOf{page}) lines_[end++] = static_cast<std::uint16_t>(first + line);
    }
    first += kMaxCells;
  }
  if (end == line_count_) return;
  runs_[run_count_++] = {static_cast<std::uint16_t>(kind), static_cast<Rank>(line_count_),
                         static_cast<Rank>(end), static_cast<std::uint16_t>(cells_each),
                         member_count_};
  member_count_ += (end - line_count_) * cells_each;
  line_count_ = end;
}

void Features::count_empty_lines(std::span<const Bitboard> empty_lines) {
  for (auto& [cell, kind] : std::span(cells_).first(cell_count_)) {
    int count = 0;
    for (std::size_t page = 0; page < empty_lines.size(); ++page) {
      const Bitboard::Words& through = std::bit_cast<Bitboard::Words>(pages_[page][cell]);
      const Bitboard::Words& empty = std::bit_cast<Bitboard::Words>(empty_lines[page]);
      for (int word = 0; word < Bitboard::kWords; ++word)
        count += std::popcount(through[word] & empty[word]);
    }
    kind = static_cast<std::uint16_t>(vocabulary_.open_cell_kind(count));
  }
}

// Without branches: which of a line's cells are listed cannot be predicted.
template <std::size_t Length>
void Features::list_members() {
  const std::size_t length = Length == std::dynamic_extent ? game_.rules().line_length : Length;
  const std::size_t vector_bytes = vector_bytes_;
  Member* member = members_.data();
  for (const std::uint16_t line : lines()) {
    for (const std::uint8_t cell : game_.board().cells_of_line(line).first(length)) {
      const Rank rank = rank_of_cell_[cell];
      *member = {static_cast<std::uint16_t>(rank * vector_bytes)};
      member += rank != kUnlisted ? 1 : 0;
    }
  }
}

}  // namespace qubic
