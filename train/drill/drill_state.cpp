#include "train/drill/drill_state.h"

#include <cmath>
#include <limits>

#include "support/core/error.h"

namespace qubic {
namespace {

// What the notes on a position say of each move, as bits.
constexpr std::uint8_t kGoodMove = 1;
constexpr std::uint8_t kBadMove = 2;
constexpr std::uint8_t kSureMove = 4;
constexpr std::uint8_t kPlayedMove = 8;

std::uint8_t bits_for(const Tutor::Notes& notes, Move move) {
  return (notes.good.contains(move) ? kGoodMove : 0) | (notes.bad.contains(move) ? kBadMove : 0) |
         (notes.sure == move ? kSureMove : 0) | (notes.played == move ? kPlayedMove : 0);
}

Tutor::Notes notes_from(std::span<const std::uint8_t> bits, MoveSet legal) {
  Tutor::Notes notes;
  for (const Move move : legal) {
    if ((bits[move.index()] & kGoodMove) != 0) notes.good.insert(move);
    if ((bits[move.index()] & kBadMove) != 0) notes.bad.insert(move);
    if ((bits[move.index()] & kSureMove) != 0) notes.sure = move;
    if ((bits[move.index()] & kPlayedMove) != 0) notes.played = move;
  }
  return notes;
}

std::map<Position, Tutor::Notes> read_notes(const Game& game, const Hdf5Reader& file) {
  const std::size_t rows = file.rows("marks");
  const auto cells = static_cast<std::size_t>(game.board().cell_count());
  const auto moves = static_cast<std::size_t>(game.move_count());
  const auto marks = file.array<std::uint8_t>("marks", rows, cells);
  const auto bits = file.array<std::uint8_t>("notes", rows, moves);
  std::map<Position, Tutor::Notes> notes;
  for (std::size_t row = 0; row < rows; ++row) {
    Position position;
    for (const int cell : BitsOf{game.board().all_cells()}) {
      const std::uint8_t mark = marks[row * cells + cell];
      if (mark > 2) throw InputError("damaged: 'marks' holds a number that is out of range");
      if (mark > 0) position.marks[mark - 1] |= bit(cell);
    }
    notes[position] =
        notes_from(std::span(bits).subspan(row * moves, moves), game.legal_moves(position));
  }
  return notes;
}

}  // namespace

std::string encode_drill_state(const Game& game, const DrillState& state) {
  std::vector<std::uint8_t> marks;
  std::vector<std::uint8_t> bits;
  for (const auto& [position, notes] : state.notes) {
    for (const int cell : BitsOf{game.board().all_cells()}) {
      const auto has = [&](int player) { return (position.marks[player] & bit(cell)) != 0; };
      marks.push_back(has(0) ? 1 : has(1) ? 2 : 0);
    }
    for (int move = 0; move < game.move_count(); ++move)
      bits.push_back(bits_for(notes, Move(move)));
  }
  Hdf5Writer file(kDrillFormat);
  write_checkpoint(file, state.student);
  file.array<std::uint8_t>("marks", marks, game.board().cell_count());
  file.array<std::uint8_t>("notes", bits, game.move_count());
  file.array<std::int64_t>("mistakes", state.mistakes);
  file.attribute("random_state", static_cast<std::int64_t>(state.random_state));
  file.attribute("microseconds", std::int64_t{std::llround(1e6 * state.seconds)});
  return file.finish();
}

DrillState load_drill_state(const Game& game, const Path& path) {
  using Limits = std::numeric_limits<std::int64_t>;
  const std::string bytes = read_file(path, Hdf5Reader::kLargestFile);
  return with_origin(path.string(), [&] {
    const Hdf5Reader file(bytes);
    file.expect(kDrillFormat);
    const Checkpoint student = read_checkpoint(file);
    student.model.rules.require(game.rules(), "this drill is for");
    return DrillState{
        student, read_notes(game, file),
        file.array<std::int64_t>("mistakes", file.rows("mistakes")),
        static_cast<std::uint64_t>(file.number("random_state", Limits::min(), Limits::max())),
        static_cast<double>(file.number("microseconds", 0, Limits::max())) / 1e6};
  });
}

}  // namespace qubic
