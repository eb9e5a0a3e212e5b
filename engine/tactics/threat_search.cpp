#include "engine/tactics/threat_search.h"

#include <algorithm>
#include <utility>

namespace qubic {
namespace {

constexpr std::size_t kVisitedTableSize = 1 << 16;
constexpr std::int64_t kNodesBetweenLooksAtTheClock = 2048;
constexpr std::int64_t kHurriedNodes = 300;

template <typename Lines, typename Visit>
[[gnu::always_inline]] inline void for_each_line_in(Lines lines, Visit visit) {
  for (const int line : BitsOf{lines[0]}) visit(line);
  for (const int line : BitsOf{lines[1]}) visit(line + 64);
}

}  // namespace

struct ThreatSearch::Side {
  // lacking[n] holds the lines free of the opponent's marks that lack n + 2 of this side's.
  std::array<LineSet, kMaxLineLength - 1> lacking{};
  Bitboard marks = 0;
  Bitboard completing = 0;  // Of these cells, the empty ones would complete a line.
};

struct ThreatSearch::State {
  Side attacker;
  Side defender;
  Bitboard tried = 0;  // Threats that failed when made earlier, and have gained no line since.
};

ThreatSearch::ThreatSearch(const Game& game)
    : game_(game), board_(game.board()), visited_(kVisitedTableSize) {
  for (int line = 0; line < std::ssize(board_.lines()); ++line) {
    all_lines_[line / 64] |= bit(line % 64);
    for (const int cell : BitsOf{board_.lines()[line]})
      lines_at_[cell][line / 64] |= bit(line % 64);
  }
}

[[gnu::always_inline]] inline void ThreatSearch::place(Side& side, Side& opponent, int cell) const {
  const LineSet through = lines_at_[cell];
  for_each_line_in(side.lacking[0] & through,
                   [&](int line) { side.completing |= board_.lines()[line]; });
  for (std::size_t n = 0; n < side.lacking.size(); ++n) {
    side.lacking[n] &= ~through;
    if (n + 1 < side.lacking.size()) side.lacking[n] |= side.lacking[n + 1] & through;
    opponent.lacking[n] &= ~through;
  }
  side.marks |= bit(cell);
}

inline Bitboard ThreatSearch::playable(const State& state) const {
  return board_.playable(state.attacker.marks | state.defender.marks);
}

ThreatSearch::State ThreatSearch::state_for(const Position& position, Player attacker) const {
  const auto side_of = [&](Player player) {
    std::array<LineSet, kMaxLineLength> holding{all_lines_};  // By the number of marks.
    for (const int cell : BitsOf{position.of(other(player))}) holding[0] &= ~lines_at_[cell];
    for (const int cell : BitsOf{position.of(player)}) {
      const LineSet through = lines_at_[cell];
      for (int n = kMaxLineLength - 1; n > 0; --n) {
        holding[n] = (holding[n] & ~through) | (holding[n - 1] & through);
      }
      holding[0] &= ~through;
    }
    const int length = game_.rules().line_length;
    Side side{.marks = position.of(player)};
    for (int n = 0; n + 2 <= length; ++n) side.lacking[n] = holding[length - n - 2];
    for_each_line_in(holding[length - 1],
                     [&](int line) { side.completing |= board_.lines()[line]; });
    return side;
  };
  return {side_of(attacker), side_of(other(attacker))};
}

bool ThreatSearch::finish_on(Bitboard cells) {
  path_.push_back(Move(std::countr_zero(cells)));
  return true;
}

// A position met twice in one search has failed, or the search would have ended.
inline bool ThreatSearch::first_visit(const Position& position) {
  const std::uint64_t hash = position.hash();
  return std::exchange(visited_[hash % kVisitedTableSize], hash ^ salt_) != (hash ^ salt_);
}

// The attacker is to move and may make `moves_left` more moves, the winning one included.
bool ThreatSearch::attack(State& state, int moves_left) {
  const Bitboard open = playable(state);
  if (const Bitboard wins = state.attacker.completing & open) return finish_on(wins);
  const Bitboard must_block = state.defender.completing & open;
  if (moves_left < 2 || has_several(must_block) || nodes_left_ <= 0) return false;

  const Bitboard empty = ~(state.attacker.marks | state.defender.marks);
  Bitboard threatening = board_.below(state.attacker.completing & empty);
  Bitboard forking = 0;
  for_each_line_in(state.attacker.lacking[0], [&](int line) {
    forking |= threatening & board_.lines()[line];
    threatening |= board_.lines()[line];
  });
  const Bitboard allowed = (must_block != 0 ? must_block : open & ~state.tried) &
                           ~board_.below(state.defender.completing);
  threatening &= allowed;
  if (threatening == 0) return false;

  if (exhaustive_ && !first_visit({{state.attacker.marks, state.defender.marks}})) return false;

  for (const Bitboard cells : {threatening & forking, threatening & ~forking}) {
    for (const int cell : BitsOf{cells}) {
      path_.push_back(Move(cell));
      if (attack_with(state, cell, moves_left - 1)) return true;
      path_.pop_back();
      if (!exhaustive_) state.tried |= bit(cell);
    }
  }
  return false;
}

inline bool ThreatSearch::attack_with(State state, int cell, int moves_left) {
  --nodes_left_;
  if (++nodes_searched_ % kNodesBetweenLooksAtTheClock == 0 && !hurried_ &&
      deadline_.has_passed()) {
    hurried_ = true;
    nodes_left_ = 0;
  }
  place(state.attacker, state.defender, cell);
  const Bitboard threats = state.attacker.completing & playable(state);
  if (threats == 0) return false;
  if (has_several(threats)) return finish_on(threats & (threats - 1));
  place(state.defender, state.attacker, std::countr_zero(threats));
  for_each_line_in(state.attacker.lacking[0] & lines_at_[cell],
                   [&](int line) { state.tried &= ~board_.lines()[line]; });
  return attack(state, moves_left);
}

std::optional<ThreatSequence> ThreatSearch::find(const Position& position, Player attacker,
                                                 std::int64_t node_limit, int most_moves) {
  path_ = {};
  if (!game_.has_forcing_moves()) {
    const MoveSet wins = game_.winning_moves(position);
    if (wins.empty()) return std::nullopt;
    path_.push_back(wins[0]);
    return path_;
  }
  const bool began_hurried = hurried_;
  nodes_left_ = hurried_ ? std::min(node_limit, kHurriedNodes) : node_limit;
  exhaustive_ = nodes_left_ == kFull;
  salt_ += kGoldenRatio;
  State state = state_for(position, attacker);
  if (attack(state, most_moves)) return path_;
  // A search that the deadline cut off may have been lost in one branch, with a quick win beside
  // it.
  return hurried_ && !began_hurried ? find(position, attacker, node_limit, most_moves)
                                    : std::nullopt;
}

std::optional<ThreatSequence> ThreatSearch::find_win(const Position& position,
                                                     std::int64_t node_limit) {
  return find(position, position.mover(), node_limit, kMaxCells);
}

std::optional<ThreatSequence> ThreatSearch::find_shortest_win(const Position& position,
                                                              std::int64_t node_limit) {
  const std::optional<ThreatSequence> known = find_win(position, node_limit);
  for (int moves = 2; known && !hurried_ && moves < std::ssize(known->moves()); ++moves) {
    if (const auto shorter = find(position, position.mover(), node_limit, moves)) return shorter;
  }
  return known;
}

std::optional<ThreatSequence> ThreatSearch::find_win_after_pass(const Position& position,
                                                                std::int64_t node_limit) {
  if (!game_.has_forcing_moves()) return std::nullopt;
  return find(position, other(position.mover()), node_limit, kMaxCells);
}

bool ThreatSearch::sequence_wins(State state, const ThreatSequence& sequence) const {
  for (const Move move : sequence.moves()) {
    if ((state.attacker.completing & playable(state)) != 0) return true;
    if ((playable(state) & bit(move.index())) == 0) return false;
    place(state.attacker, state.defender, move.index());
    const Bitboard open = playable(state);
    const Bitboard threats = state.attacker.completing & open;
    if (threats == 0 || (state.defender.completing & open) != 0) return false;
    if (has_several(threats)) return true;
    place(state.defender, state.attacker, std::countr_zero(threats));
  }
  return false;
}

MoveSet ThreatSearch::refuted_by(const Position& position, MoveSet defences,
                                 const ThreatSequence& sequence) const {
  if (!game_.has_forcing_moves()) return {};
  const State before = state_for(position, other(position.mover()));
  MoveSet refuted;
  for (const Move defence : defences - MoveSet(before.defender.completing)) {
    State state = before;
    place(state.defender, state.attacker, defence.index());
    if (sequence_wins(state, sequence)) refuted.insert(defence);
  }
  return refuted;
}

MoveSet ThreatSearch::safe_moves(const Position& position, MoveSet moves, std::int64_t node_limit) {
  for (const Move move : moves) {
    if (!moves.contains(move)) continue;
    if (const auto win = find_win(game_.play(position, move), node_limit)) {
      moves.erase(move);
      moves = moves - refuted_by(position, moves, *win);
    }
  }
  return moves;
}

std::vector<Move> ThreatSearch::with_blocks(Position position,
                                            const ThreatSequence& sequence) const {
  std::vector<Move> line;
  for (const Move move : sequence.moves()) {
    if (!line.empty()) {
      const MoveSet blocks = game_.blocking_moves(position);
      line.push_back((blocks - MoveSet(move)).or_else(blocks)[0]);
      position = game_.play(position, line.back());
    }
    line.push_back(move);
    position = game_.play(position, move);
  }
  return line;
}

}  // namespace qubic
