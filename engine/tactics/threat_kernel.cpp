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
    defences = defences - MoveSet(Bitboard(before.defender.completing));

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

  // The cells on which a mark would make a threat, whether or not they can be played.
  struct Threats {
    Cells all = 0;
    Cells forks = 0;  // Those that would make more than one.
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
  bool first_visit(const State& state) {
    const std::size_t size =
        effort.shortcut == ThreatShortcut::kNone ? kVisitedInAFullSearch : kVisitedInAShortSearch;
    if (visited_.size() < size) visited_.resize(size);  // Self-play's many searches never need it.
    const std::uint64_t hash = hash_of_marks(state.attacker.marks, state.defender.marks);
    return std::exchange(visited_[hash & (size - 1)], hash ^ salt_) != (hash ^ salt_);
  }

  // A depth-first search for a victory by continuous threats. The attacker is to move, and may make
  // `moves_left` more moves, the winning one included. Every threat forces its block, so only the
  // attacker ever has a choice.
  bool attack(State& state, int moves_left) {
    // Step 1. Complete a line, if that is possible.
    const Cells open = playable(state);
    if (const Cells wins = state.attacker.completing & open; wins != 0) return finish_on(wins);

    // Step 2. A block may have made a counter-threat. One can be blocked in turn, but not two.
    const Cells must_block = state.defender.completing & open;
    if (moves_left < 2 || has_several(must_block) || effort.nodes_left <= 0) return false;

    // Step 3. List the threats that may be made here.
    const Threats threats = threats_of(state);
    const Cells choices =
        threats.all & (must_block != 0 ? must_block : open & worth_trying(state)) & ~fatal(state);
    if (choices == 0 || is_transposition(state)) return false;

    // Step 4. Order them. A fork, which makes two threats, comes first.
    const Cells forks = choices & threats.forks;
    const bool prunes_idle_threats =
        effort.shortcut == ThreatShortcut::kNoIdleThreats && must_block == 0 && forks == 0;
    const Tiers tiers = prunes_idle_threats
                            ? by_promise(state.attacker, choices, threats.all & open)
                            : Tiers{forks, choices & ~forks};

    // Step 5. Try each, with its block.
    const bool in_one_order = effort.shortcut == ThreatShortcut::kOneOrder;
    for (const Cells tier : tiers) {
      for (const int cell : BitsOf{tier}) {
        path_.push_back(Move(cell));
        if (attack_with(state, cell, moves_left - 1)) return true;
        path_.pop_back();
        if (in_one_order) state.tried |= bit<Cells>(cell);
      }
    }
    return false;
  }

  // A mark makes a threat on a line that lacks two. Under gravity it also makes one just below a
  // cell that would complete a line, since that cell can then be played.
  [[gnu::always_inline]] Threats threats_of(const State& state) const {
    const Cells empty = ~(state.attacker.marks | state.defender.marks);
    Threats threats{.all = lines_.geometry().below(state.attacker.completing & empty)};
    lines_.for_each(Counters::lacking_two(state.attacker), [&](Cells line) {
      threats.forks |= threats.all & line;
      threats.all |= line;
    });
    return threats;
  }

  // The cells that the search's shortcut leaves in. threat_shortcut.h explains both.
  static Cells worth_trying(const State& state) {
    return state.sequels != 0 ? state.sequels : ~state.tried;
  }

  // Under gravity, the cells that would let the defender complete a line on top of them.
  Cells fatal(const State& state) const {
    return lines_.geometry().below(state.defender.completing);
  }

  // Where a shortcut has narrowed the choice, a failure says nothing of the position itself.
  [[gnu::always_inline]] bool is_transposition(const State& state) {
    return effort.shortcut != ThreatShortcut::kOneOrder && state.sequels == 0 &&
           !first_visit(state);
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
    const Cells opening = lines_.cells_of(near) & choices;
    const auto longer = attacker.counting & ~near & ~Counters::lacking_two(attacker);
    typename Counters::Lines far{};
    for (const int idle : BitsOf{choices & ~opening}) far |= lines_.through(idle, longer);
    const Cells forking_next = joining_two(near);
    return {forking_next, opening & ~forking_next, joining_two(far) & ~opening};
  }

  // Makes the threat and its block, and searches on from there.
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
    if (has_several(threats)) return finish_on(without_lowest(threats));
    lines_.place(state.defender, state.attacker, lowest_of(threats));

    // The threats that this one has opened decide what the shortcuts leave in next.
    const Cells gained =
        lines_.cells_of(lines_.through(cell, Counters::lacking_two(state.attacker)));
    state.tried &= ~gained;
    if (effort.shortcut == ThreatShortcut::kNoIdleThreats) {
      const bool is_idle = gained == 0 && (before.defender.completing & bit<Cells>(cell)) == 0;
      state.sequels = is_idle ? bit<Cells>(cell) |
                                    lines_.cells_of(lines_.through(cell, state.attacker.counting))
                              : Cells{0};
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
    return {defences - MoveSet(Bitboard(involved)), wins};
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
