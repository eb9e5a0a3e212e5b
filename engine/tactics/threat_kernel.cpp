#include "engine/tactics/threat_kernel.h"

#include <utility>
#include <vector>

namespace qubic {
namespace {

using TwoWords [[gnu::vector_size(16)]] = Word;
using FourWords [[gnu::vector_size(32)]] = Word;

// `LineSet` has a bit for each line. Every line has a counter of `CounterBits`, and the counters
// are stored a bit to a LineSet, so that a move counts down on all of its lines at once.
template <typename Cells, typename LineSet, int CounterBits>
class SizedKernel final : public ThreatKernel {
 public:
  SizedKernel(const Geometry<Cells>& geometry, int line_length) : geometry_(geometry) {
    for (int line = 0; line < std::ssize(geometry.lines); ++line) {
      fresh_side_.counting[line / kWordBits] |= bit<Word>(line % kWordBits);
      for (const int cell : BitsOf{geometry.lines[line]})
        lines_at_[cell][line / kWordBits] |= bit<Word>(line % kWordBits);
    }
    for (const int digit : BitsOf{static_cast<Word>(line_length - 2)})
      fresh_side_.counters[digit] = fresh_side_.counting;
  }

  const ThreatSequence* find(const Position& position, Player attacker, int most_moves) override {
    path_.clear();
    salt_ += kGoldenRatio;
    State state = state_for(position, attacker);
    return attack(state, most_moves) ? &path_ : nullptr;
  }

  MoveSet refuted_by(const Position& position, MoveSet defences,
                     const ThreatSequence& sequence) const override {
    const State before = state_for(position, other(position.mover()));
    MoveSet refuted;
    for (const Move defence : defences - MoveSet(before.defender.completing)) {
      State state = before;
      place(state.defender, state.attacker, defence.index());
      if (sequence_wins(state, sequence)) refuted.insert(defence);
    }
    return refuted;
  }

 private:
  static constexpr std::size_t kVisitedTableSize = 1 << 16;
  static constexpr std::int64_t kNodesBetweenLooksAtTheClock = 2048;

  struct Side {
    // The lines free of the opponent's marks that lack two or more, and how many more than two.
    LineSet counting{};
    LineSet counters[CounterBits]{};  // NOLINT(*-c-arrays): std::array would drop the alignment.
    Cells marks = 0;
    Cells completing = 0;  // Of these cells, the empty ones would complete a line.
  };

  struct State {
    Side attacker;
    Side defender;
    Cells tried = 0;  // Threats that failed when made earlier, and have gained no line since.
  };

  template <typename Visit>
  [[gnu::always_inline]] void for_each_line(const LineSet& lines, Visit visit) const {
    for (std::size_t word = 0; word < sizeof(LineSet) / sizeof(Word); ++word) {
      for (const int line : BitsOf{Word{lines[word]}})
        visit(geometry_.lines[word * kWordBits + line]);
    }
  }

  template <typename Visit>
  [[gnu::always_inline]] void for_each_line_lacking_two(const Side& side, LineSet among,
                                                        Visit visit) const {
    for (const LineSet& digit : side.counters) among &= ~digit;
    for_each_line(among, visit);
  }

  [[gnu::always_inline]] void count_down(Side& side, int cell) const {
    LineSet borrow = side.counting & lines_at_[cell];
    for (LineSet& digit : side.counters) {
      digit ^= borrow;
      borrow &= digit;
    }
    side.counting &= ~borrow;
    for_each_line(borrow, [&](Cells line) { side.completing |= line; });
  }

  [[gnu::always_inline]] void place(Side& side, Side& opponent, int cell) const {
    count_down(side, cell);
    side.marks |= bit<Cells>(cell);
    opponent.counting &= ~lines_at_[cell];
  }

  Cells playable(const State& state) const {
    return geometry_.playable(state.attacker.marks | state.defender.marks);
  }

  State state_for(const Position& position, Player attacker) const {
    const auto side_of = [&](Player player) {
      Side side = fresh_side_;
      side.marks = static_cast<Cells>(position.of(player));
      for (const int cell : BitsOf{static_cast<Cells>(position.of(other(player)))})
        side.counting &= ~lines_at_[cell];
      for (const int cell : BitsOf{side.marks}) count_down(side, cell);
      return side;
    };
    return {side_of(attacker), side_of(other(attacker))};
  }

  bool finish_on(Cells cells) {
    path_.push_back(Move(lowest_of(cells)));
    return true;
  }

  // A position met twice in one search has failed, or the search would have ended.
  bool first_visit(const Position& position) {
    if (visited_.empty())
      visited_.resize(kVisitedTableSize);  // Self-play's many searches never need it.
    const std::uint64_t hash = position.hash();
    return std::exchange(visited_[hash % kVisitedTableSize], hash ^ salt_) != (hash ^ salt_);
  }

  // The attacker is to move and may make `moves_left` more moves, the winning one included.
  bool attack(State& state, int moves_left) {
    const Cells open = playable(state);
    if (const Cells wins = state.attacker.completing & open) return finish_on(wins);
    const Cells must_block = state.defender.completing & open;
    if (moves_left < 2 || has_several(must_block) || effort.nodes_left <= 0) return false;

    const Cells empty = ~(state.attacker.marks | state.defender.marks);
    Cells threatening = geometry_.below(state.attacker.completing & empty);
    Cells forking = 0;
    for_each_line_lacking_two(state.attacker, state.attacker.counting, [&](Cells line) {
      forking |= threatening & line;
      threatening |= line;
    });
    threatening &= (must_block != 0 ? must_block : open & ~state.tried) &
                   ~geometry_.below(state.defender.completing);
    if (threatening == 0) return false;

    if (effort.exhaustive && !first_visit({{state.attacker.marks, state.defender.marks}}))
      return false;

    for (const Cells cells : {threatening & forking, threatening & ~forking}) {
      for (const int cell : BitsOf{cells}) {
        path_.push_back(Move(cell));
        if (attack_with(state, cell, moves_left - 1)) return true;
        path_.pop_back();
        if (!effort.exhaustive) state.tried |= bit<Cells>(cell);
      }
    }
    return false;
  }

  [[gnu::always_inline]] bool attack_with(const State& before, int cell, int moves_left) {
    --effort.nodes_left;
    if (++effort.nodes_searched % kNodesBetweenLooksAtTheClock == 0 && !effort.hurried &&
        effort.deadline.has_passed()) {
      effort.hurried = true;
      effort.nodes_left = 0;
    }
    State state = before;
    place(state.attacker, state.defender, cell);
    const Cells threats = state.attacker.completing & playable(state);
    if (threats == 0) return false;
    if (has_several(threats)) return finish_on(threats & (threats - 1));
    place(state.defender, state.attacker, lowest_of(threats));
    for_each_line_lacking_two(state.attacker, state.attacker.counting & lines_at_[cell],
                              [&](Cells line) { state.tried &= ~line; });
    return attack(state, moves_left);
  }

  bool sequence_wins(State& state, const ThreatSequence& sequence) const {
    for (const Move move : sequence.moves()) {
      if ((state.attacker.completing & playable(state)) != 0) return true;
      if ((playable(state) & bit<Cells>(move.index())) == 0) return false;
      place(state.attacker, state.defender, move.index());
      const Cells open = playable(state);
      const Cells threats = state.attacker.completing & open;
      if (threats == 0 || (state.defender.completing & open) != 0) return false;
      if (has_several(threats)) return true;
      place(state.defender, state.attacker, lowest_of(threats));
    }
    return false;
  }

  Geometry<Cells> geometry_;
  LineSet lines_at_[8 * sizeof(Cells)]{};  // NOLINT(*-c-arrays)
  Side fresh_side_;

  // For exhaustive searches. A new salt for each empties the table.
  std::vector<std::uint64_t> visited_;
  std::uint64_t salt_ = 0;

  ThreatSequence path_;
};

}  // namespace

std::unique_ptr<ThreatKernel> ThreatKernel::make(const Game& game) {
  constexpr int kShortCounter = 2;
  constexpr int kLongCounter = 7;
  static_assert(8 * sizeof(FourWords) >= kMaxLines && kMaxCells - 2 < 1 << kLongCounter);
  const int length = game.rules().line_length;
  return game.board().with_geometry(
      [&]<typename Cells>(const Geometry<Cells>& geometry) -> std::unique_ptr<ThreatKernel> {
        if (length - 2 >= 1 << kShortCounter)
          return std::make_unique<SizedKernel<Cells, FourWords, kLongCounter>>(geometry, length);
        if (geometry.lines.size() > 8 * sizeof(TwoWords))
          return std::make_unique<SizedKernel<Cells, FourWords, kShortCounter>>(geometry, length);
        return std::make_unique<SizedKernel<Cells, TwoWords, kShortCounter>>(geometry, length);
      });
}

}  // namespace qubic
