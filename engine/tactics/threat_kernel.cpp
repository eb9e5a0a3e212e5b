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
    defences = defences - MoveSet(before.defender.completing);

    const auto [bystanders, are_refuted] = bystanders_of(before, defences, sequence);
    MoveSet refuted = are_refuted ? bystanders : MoveSet();
    for (const Move defence : defences - bystanders) {
      State state = before;
      lines_.place(state.defender, state.attacker, defence.index());
      if (sequence_wins(state, sequence, [](const State&) {})) refuted.insert(defence);
    }
    return refuted;
  }

 private:
  static constexpr std::size_t kVisitedInAFullSearch = 1 << 16;
  static constexpr std::size_t kVisitedInAShortSearch = 1 << 12;
  static constexpr std::int64_t kNodesBetweenLooksAtTheClock = 2048;

  using Tiers = std::array<Cells, 3>;  // Of threats, in the order in which to try them.

  struct State {
    Side attacker;
    Side defender;
    Cells tried = 0;    // Threats that failed when made earlier, and have gained no line since.
    Cells sequels = 0;  // After an idle threat: its lines, on which the next must lie.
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
    const std::size_t size =
        effort.shortcut == ThreatShortcut::kNone ? kVisitedInAFullSearch : kVisitedInAShortSearch;
    if (visited_.size() < size) visited_.resize(size);  // Self-play's many searches never need it.
    const std::uint64_t hash = position.hash();
    return std::exchange(visited_[hash & (size - 1)], hash ^ salt_) != (hash ^ salt_);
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
    const Cells all_threats = threatening & open;
    const Cells allowed = state.sequels != 0 ? state.sequels : ~state.tried;
    threatening &= (must_block != 0 ? must_block : open & allowed) &
                   ~lines_.geometry().below(state.defender.completing);
    if (threatening == 0) return false;

    const bool in_one_order = effort.shortcut == ThreatShortcut::kOneOrder;
    if (!in_one_order && state.sequels == 0 &&
        !first_visit({{state.attacker.marks, state.defender.marks}}))
      return false;

    const bool weighs = effort.shortcut == ThreatShortcut::kNoIdleThreats && must_block == 0 &&
                        (threatening & forking) == 0;
    for (const Cells cells : weighs ? by_promise(state.attacker, threatening, all_threats)
                                    : Tiers{threatening & forking, threatening & ~forking}) {
      for (const int cell : BitsOf{cells}) {
        path_.push_back(Move(cell));
        if (attack_with(state, cell, moves_left - 1)) return true;
        path_.pop_back();
        if (in_one_order) state.tried |= bit<Cells>(cell);
      }
    }
    return false;
  }

  // First the `choices` that lead to a fork, then those that open a new threat, and last the idle
  // ones, unless no other threat shares a line with them.
  Tiers by_promise(const Side& attacker, Cells choices, Cells all_threats) const {
    const auto joining_two = [&](const typename Counters::Lines& lines) {
      Cells cells = 0;
      lines_.for_each(lines,
                      [&](Cells line) { cells |= has_several(line & all_threats) ? line : 0; });
      return cells & choices;
    };
    const auto near = Counters::lacking_three(attacker);
    const auto far = attacker.counting & ~near & ~Counters::lacking_two(attacker);
    const Cells opening = lines_.cells_of(near) & choices;
    const Cells forking_next = joining_two(near);
    return {forking_next, opening & ~forking_next, joining_two(far) & ~opening};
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
    const Cells gained =
        lines_.cells_of(lines_.through(cell, Counters::lacking_two(state.attacker)));
    state.tried &= ~gained;
    if (effort.shortcut == ThreatShortcut::kNoIdleThreats) {
      const bool is_idle = gained == 0 && (before.defender.completing & bit<Cells>(cell)) == 0;
      state.sequels = is_idle ? bit<Cells>(cell) |
                                    lines_.cells_of(lines_.through(cell, state.attacker.counting))
                              : 0;
    }
    return attack(state, moves_left);
  }

  // Calls `on_turn` with the state whenever the attacker is to move.
  template <typename OnTurn>
  bool sequence_wins(State& state, const ThreatSequence& sequence, OnTurn on_turn) const {
    on_turn(state);
    for (const Move move : sequence.moves()) {
      if ((state.attacker.completing & playable(state)) != 0) return true;
      if ((playable(state) & bit<Cells>(move.index())) == 0) return false;
      lines_.place(state.attacker, state.defender, move.index());
      const Cells open = playable(state);
      const Cells threats = state.attacker.completing & open;
      if (threats == 0 || (state.defender.completing & open) != 0) return false;
      if (has_several(threats)) return true;
      lines_.place(state.defender, state.attacker, lowest_of(threats));
      on_turn(state);
    }
    return (state.attacker.completing & playable(state)) != 0;
  }

  // The defences that lie off the sequence and off every line with which the defender could
  // threaten meanwhile. They fare as a pass does: the second result is whether that loses.
  std::pair<MoveSet, bool> bystanders_of(State state, MoveSet defences,
                                         const ThreatSequence& sequence) const {
    if (lines_.geometry().raised != 0) return {};  // Under gravity, any mark opens another cell.
    typename Counters::Lines dangerous{};
    const bool wins = sequence_wins(state, sequence, [&](const State& turn) {
      dangerous |= Counters::lacking_two(turn.defender);
    });
    Cells involved =
        state.attacker.completing | state.defender.completing | lines_.cells_of(dangerous);
    for (const Move move : sequence.moves()) involved |= bit<Cells>(move.index());
    return {defences - MoveSet(involved), wins};
  }

  Counters lines_;

  // A new salt for each search empties the table.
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
