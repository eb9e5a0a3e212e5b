#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/game.h"
#include "support/core/deadline.h"

// The search for a win by continuous threats. The attacker threatens to complete a line, the
// defender must block, and so on until two threats stand at once. A block may make a threat of its
// own, which the attacker must answer with a move that threatens too.
//
// Under gravity a threat counts only on a playable cell. Under misère and wild no move forces a
// reply, so only a win in one move is found.
//
// Only a search with no node limit is exhaustive. A limited one tries independent threats in just
// one order, which is several times faster, and misses the rare win where counter-threats make the
// order matter.

namespace qubic {

// The attacker's moves, ending with the one that completes a line. The blocks between are implied.
class ThreatSequence {
 public:
  void push_back(Move move) {
    assert(size_ < moves_.size());
    moves_[size_++] = move;
  }
  void pop_back() { --size_; }

  std::span<const Move> moves() const { return {moves_.data(), size_}; }
  Move first() const { return moves_[0]; }
  int plies() const { return 2 * size_ - 1; }

 private:
  std::array<Move, kMaxCells / 2> moves_{};
  std::uint8_t size_ = 0;
};

// Until a deadline passes, results depend on the arguments alone.
// Nothing is allocated after construction.
class ThreatSearch {
 public:
  static constexpr std::int64_t kFull = std::numeric_limits<std::int64_t>::max();

  explicit ThreatSearch(const Game& game);

  // Once it has passed, every search is a short one: it may miss a win or the shortest, but what it
  // finds is still a win.
  void hurry_after(Deadline deadline) {
    deadline_ = std::move(deadline);
    hurried_ = false;
  }

  // A win for the mover, if one is found within the node limit. A limit of 0 finds a win in one.
  std::optional<ThreatSequence> find_win(const Position& position, std::int64_t node_limit = kFull);

  // The same, but no win by threats is shorter, unless the node limit cut the search for one.
  std::optional<ThreatSequence> find_shortest_win(const Position& position,
                                                  std::int64_t node_limit = kFull);

  // What the opponent threatens: its win if the mover could pass. Never under misère or wild.
  std::optional<ThreatSequence> find_win_after_pass(const Position& position,
                                                    std::int64_t node_limit);

  // Those of the mover's `defences` after which the opponent wins by playing `sequence`.
  // One sequence usually refutes most moves, at a fraction of the cost of a search for each.
  MoveSet refuted_by(const Position& position, MoveSet defences,
                     const ThreatSequence& sequence) const;

  // Those of `moves` after which no win is found for the opponent. None may end the game.
  MoveSet safe_moves(const Position& position, MoveSet moves, std::int64_t node_limit = kFull);

  // The sequence with the defender's blocks put in.
  std::vector<Move> with_blocks(Position position, const ThreatSequence& sequence) const;

  std::int64_t nodes_searched() const { return nodes_searched_; }

 private:
  // One bit for each line of the board.
  using LineSet [[gnu::vector_size(16)]] = std::uint64_t;
  static_assert(8 * sizeof(LineSet) >= kMaxLines);
  struct Side;
  struct State;

  State state_for(const Position& position, Player attacker) const;
  void place(Side& side, Side& opponent, int cell) const;
  Bitboard playable(const State& state) const;
  std::optional<ThreatSequence> find(const Position& position, Player attacker,
                                     std::int64_t node_limit, int most_moves);
  bool first_visit(const Position& position);
  bool attack(State& state, int moves_left);
  bool attack_with(State state, int cell, int moves_left);
  bool finish_on(Bitboard cells);
  bool sequence_wins(State state, const ThreatSequence& sequence) const;

  const Game& game_;
  const Board& board_;
  std::array<LineSet, kMaxCells> lines_at_{};
  LineSet all_lines_{};

  // For exhaustive searches. A new salt for each empties the table.
  std::vector<std::uint64_t> visited_;
  std::uint64_t salt_ = 0;

  Deadline deadline_;
  bool hurried_ = false;

  bool exhaustive_ = false;
  ThreatSequence path_;
  std::int64_t nodes_left_ = 0;
  std::int64_t nodes_searched_ = 0;
};

}  // namespace qubic
