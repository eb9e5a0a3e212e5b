#include "engine/tactics/threat_kernel.h"

#include <utility>
#include <vector>

#include "engine/tactics/line_counters.h"

namespace qubic {
namespace {

template <typename Counters>
class SizedKernel final : public ThreatKernel {
  using Cells = typename Counters::Cells;
  using Side = typename Counters::Side;

 public:
  explicit SizedKernel(const Counters& lines) : lines_(lines) {}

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
      lines_.place(state.defender, state.attacker, defence.index());
      if (sequence_wins(state, sequence)) refuted.insert(defence);
    }
    return refuted;
  }

 private:
  static constexpr std::size_t kVisitedTableSize = 1 << 16;
  static constexpr std::int64_t kNodesBetweenLooksAtTheClock = 2048;

  struct State {
    Side attacker;
    Side defender;
    Cells tried = 0;  // Threats that failed when made earlier, and have gained no line since.
  };

  Cells playable(const State& state) const {
    return lines_.geometry().playable(state.attacker.marks | state.defender.marks);
  }

  State state_for(const Position& position, Player attacker) const {
    return {lines_.side_of(position, attacker), lines_.side_of(position, other(attacker))};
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
    Cells threatening = lines_.geometry().below(state.attacker.completing & empty);
    Cells forking = 0;
    lines_.for_each(Counters::lacking_two(state.attacker), [&](Cells line) {
      forking |= threatening & line;
      threatening |= line;
    });
    threatening &= (must_block != 0 ? must_block : open & ~state.tried) &
                   ~lines_.geometry().below(state.defender.completing);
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
    lines_.place(state.attacker, state.defender, cell);
    const Cells threats = state.attacker.completing & playable(state);
    if (threats == 0) return false;
    if (has_several(threats)) return finish_on(threats & (threats - 1));
    lines_.place(state.defender, state.attacker, lowest_of(threats));
    lines_.for_each(lines_.through(cell, Counters::lacking_two(state.attacker)),
                    [&](Cells line) { state.tried &= ~line; });
    return attack(state, moves_left);
  }

  bool sequence_wins(State& state, const ThreatSequence& sequence) const {
    for (const Move move : sequence.moves()) {
      if ((state.attacker.completing & playable(state)) != 0) return true;
      if ((playable(state) & bit<Cells>(move.index())) == 0) return false;
      lines_.place(state.attacker, state.defender, move.index());
      const Cells open = playable(state);
      const Cells threats = state.attacker.completing & open;
      if (threats == 0 || (state.defender.completing & open) != 0) return false;
      if (has_several(threats)) return true;
      lines_.place(state.defender, state.attacker, lowest_of(threats));
    }
    return (state.attacker.completing & playable(state)) != 0;
  }

  Counters lines_;

  // For exhaustive searches. A new salt for each empties the table.
  std::vector<std::uint64_t> visited_;
  std::uint64_t salt_ = 0;

  ThreatSequence path_;
};

}  // namespace

std::unique_ptr<ThreatKernel> ThreatKernel::make(const Game& game) {
  return with_line_counters(
      game, []<typename Counters>(const Counters& lines) -> std::unique_ptr<ThreatKernel> {
        return std::make_unique<SizedKernel<Counters>>(lines);
      });
}

}  // namespace qubic
