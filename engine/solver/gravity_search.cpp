#include "engine/solver/gravity_search.h"

#include "engine/solver/bounds_table.h"
#include "engine/solver/follow_up.h"
#include "engine/tactics/line_counters.h"

namespace qubic {
namespace {

template <typename Counters>
class SizedGravitySearch final : public GravitySearch {
  using Cells = typename Counters::Cells;
  using Side = typename Counters::Side;
  using Key = typename BoundsTable<Cells>::Key;

 public:
  SizedGravitySearch(const Game& game, const Counters& lines, std::size_t table_bytes)
      : lines_(lines),
        geometry_(lines_.geometry()),
        follow_up_(game.board(), geometry_),
        mirror_(game.symmetries().all().back()),
        cell_count_(game.board().cell_count()),
        table_(table_bytes) {}

  Answer search(const Position& position, Outcome goal, std::int64_t most_nodes) override {
    const Player mover = position.mover();
    const Position mirrored = mirror_.apply(position);
    const State root{
        lines_.side_of(position, mover),
        lines_.side_of(position, other(mover)),
        {static_cast<Cells>(mirrored.of(mover)), static_cast<Cells>(mirrored.of(other(mover)))}};
    Effort effort{most_nodes};
    const bool reached = some_move_reaches(root, viable_cells(root), goal, effort);
    return {effort.is_spent() ? std::nullopt : std::optional(reached), effort.last_success,
            most_nodes - std::max<std::int64_t>(effort.nodes_left, 0)};
  }

  void make_room_for(std::int64_t nodes) override { table_.grow_towards(nodes / 2); }
  void forget() override { table_.clear(); }

 private:
  // Nearer the end, a look at the table costs more than the search that it saves.
  static constexpr int kFewestEmptyCellsForTable = 6;
  static constexpr int kFewestEmptyCellsToLookAhead = 10;

  struct State {
    Side mover;
    Side opponent;
    Key mirrored;

    Cells occupied() const { return mover.marks | opponent.marks; }
    Key key() const { return std::min(Key{mover.marks, opponent.marks}, mirrored); }
  };

  struct Effort {
    std::int64_t nodes_left;
    Move last_success;

    bool is_spent() const { return nodes_left < 0; }
  };

  // The mover gets a win exactly if the opponent misses a draw, and the other way round.
  static Outcome opposing(Outcome goal) {
    return goal == Outcome::kWin ? Outcome::kDraw : Outcome::kWin;
  }

  Key mirrored_after(const State& state, int cell) const {
    return {state.mirrored[1], state.mirrored[0] | bit<Cells>(mirror_.apply(Move(cell)).index())};
  }

  State after(const State& state, int cell) const {
    State next{state.opponent, state.mover, mirrored_after(state, cell)};
    lines_.place(next.opponent, next.mover, cell);
    return next;
  }

  Key key_after(const State& state, int cell) const {
    return std::min(Key{state.opponent.marks, state.mover.marks | bit<Cells>(cell)},
                    mirrored_after(state, cell));
  }

  // As Game::viable_moves.
  Cells viable_cells(const State& state) const {
    const Cells open = geometry_.playable(state.occupied());
    const Cells blocks = state.opponent.completing & open;
    if (has_several(blocks)) return 0;
    return (blocks != 0 ? blocks : open) & ~geometry_.below(state.opponent.completing);
  }

  Outcome ceiling(const State& state) const {
    return follow_up_.ceiling(state.mover.marks, state.opponent.marks, state.opponent.completing);
  }

  // The answer means nothing once the effort is spent.
  bool reaches(const State& state, Outcome goal, Effort& effort) {
    --effort.nodes_left;
    const int empty_cells = cell_count_ - count_of(state.occupied());
    if (empty_cells == 0) return goal == Outcome::kDraw;
    const Cells cells = viable_cells(state);
    if (cells == 0) return false;
    if (!has_several(cells))
      return !reaches(after(state, lowest_of(cells)), opposing(goal), effort);

    const Key key = state.key();
    if (empty_cells >= kFewestEmptyCellsForTable) table_.prefetch(key);
    if (ceiling(state) < goal) return false;
    if (empty_cells < kFewestEmptyCellsForTable)
      return some_move_reaches(state, cells, goal, effort);
    const Bounds known = table_.find(key);
    if (known.least >= goal || known.most < goal) return known.least >= goal;

    const std::int64_t nodes_before = effort.nodes_left;
    const bool reached =
        (empty_cells >= kFewestEmptyCellsToLookAhead && some_move_is_known(state, cells, goal)) ||
        some_move_reaches(state, cells, goal, effort);
    if (effort.is_spent()) return false;
    const auto work = static_cast<std::uint64_t>(nodes_before - effort.nodes_left + 1);
    table_.store(key, reached ? Bounds{.least = goal} : Bounds{.most = -opposing(goal)},
                 static_cast<std::uint8_t>(std::bit_width(work)));
    return reached;
  }

  // Enhanced transposition cutoffs: a move that parity or the table proves spares every search.
  bool some_move_is_known(const State& state, Cells cells, Outcome goal) {
    for (const int cell : BitsOf{cells}) table_.prefetch(key_after(state, cell));
    for (const int cell : BitsOf{cells}) {
      if (-ceiling(after(state, cell)) >= goal) return true;
    }
    for (const int cell : BitsOf{cells}) {
      if (-table_.find(key_after(state, cell)).most >= goal) return true;
    }
    return false;
  }

  bool some_move_reaches(const State& state, Cells cells, Outcome goal, Effort& effort) {
    std::array<int, 8 * sizeof(Cells)> ranked;  // A move's promise, with its cell in the low bits.
    int count = 0;
    for (const int cell : BitsOf{cells}) ranked[count++] = promise(state, cell) * kMaxCells + cell;
    while (count > 0 && !effort.is_spent()) {
      int& best = *std::max_element(ranked.begin(), ranked.begin() + count);
      const int cell = std::exchange(best, ranked[--count]) & (kMaxCells - 1);
      if (reaches(after(state, cell), opposing(goal), effort)) continue;
      effort.last_success = Move(cell);
      return true;
    }
    return false;
  }

  // The weights were tuned on positions from Connect Four games of the shipped model.
  int promise(const State& state, int cell) const {
    constexpr int kForcing = 400, kThreat = 24, kThreatOfGoodParity = 120, kThreatGivenUp = -150;
    constexpr int kOwnLine = 12, kOpposingLine = 9, kThreatPrevented = 6, kThreatAllowed = -7;
    const auto lines_at = [&](int at, const auto& among) {
      return lines_.through(at, among).size();
    };
    const Cells occupied = state.occupied() | bit<Cells>(cell);
    Cells threats = 0;
    lines_.for_each(lines_.through(cell, Counters::lacking_two(state.mover)),
                    [&](Cells line) { threats |= line; });
    threats &= ~occupied & ~state.mover.completing &
               ~geometry_.above(state.opponent.completing & ~occupied);
    const Cells forcing = threats & geometry_.playable(occupied);
    // The side that makes the game's last move gets the top cells, if nothing is forced.
    const bool moves_last = (cell_count_ - count_of(occupied)) % 2 == 0;
    const Cells good = moves_last ? follow_up_.even_from_top() : ~follow_up_.even_from_top();
    const auto opposing_pairs = Counters::lacking_two(state.opponent);
    const int here = kForcing * count_of(forcing) + kThreat * count_of(threats & ~forcing) +
                     kThreatOfGoodParity * count_of(threats & ~forcing & good) +
                     kOwnLine * lines_at(cell, state.mover.counting) +
                     kOpposingLine * lines_at(cell, state.opponent.counting) +
                     kThreatPrevented * lines_at(cell, opposing_pairs);
    const Cells over = geometry_.above(bit<Cells>(cell));
    if (over == 0) return here;
    return here + kThreatAllowed * lines_at(lowest_of(over), opposing_pairs) +
           kThreatGivenUp * count_of(over & state.mover.completing);
  }

  Counters lines_;
  const Geometry<Cells>& geometry_;
  FollowUp<Cells> follow_up_;
  const Symmetry& mirror_;  // One symmetry is all that a flat board has.
  int cell_count_;
  BoundsTable<Cells> table_;
};

}  // namespace

std::unique_ptr<GravitySearch> GravitySearch::make(const Game& game, std::size_t table_bytes) {
  return with_line_counters(
      game, [&]<typename Counters>(const Counters& lines) -> std::unique_ptr<GravitySearch> {
        return std::make_unique<SizedGravitySearch<Counters>>(game, lines, table_bytes);
      });
}

}  // namespace qubic
