#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "engine/rules/game.h"
#include "engine/tactics/threat_sequence.h"
#include "engine/tactics/threat_shortcut.h"
#include "support/core/deadline.h"

// The search for a win by continuous threats. The attacker threatens to complete a line, the
// defender must block, and so on until two threats stand at once. A block may make a threat of its
// own, which the attacker must answer with a move that threatens too.
//
// Under gravity a threat counts only on a playable cell. Under misère and wild no move forces a
// reply, so only a win in one move is found.
//
// Only a search with no node limit is exhaustive. A limited one takes a shortcut, which is several
// times faster and misses a rare win.

namespace qubic {

class ThreatKernel;

// Until a deadline passes, results depend on the arguments alone.
// Nothing is allocated after construction.
class ThreatSearch {
 public:
  static constexpr std::int64_t kFull = std::numeric_limits<std::int64_t>::max();

  // Searches with this limit share one ration of nodes. They are exhaustive while it lasts, and
  // short afterwards. An agent's move then takes a bounded time, and still does not depend on a
  // clock.
  static constexpr std::int64_t kRationed = kFull - 1;

  explicit ThreatSearch(const Game& game, ThreatShortcut shortcut = ThreatShortcut::kOneOrder);
  ThreatSearch(ThreatSearch&& other) noexcept;
  ~ThreatSearch();

  // Once it has passed, every search is a short one: it may miss a win or the shortest, but what it
  // finds is still a win.
  void hurry_after(Deadline deadline);

  void renew_ration();

  // A win for the mover, if one is found within the node limit. A limit of 0 finds a win in one.
  std::optional<ThreatSequence> find_win(const Position& position, std::int64_t node_limit = kFull);

  // The same, but no win by threats is shorter, unless the node limit cut the search for one.
  std::optional<ThreatSequence> find_shortest_win(const Position& position,
                                                  std::int64_t node_limit = kFull);

  // What an agent plays: a win, which is the shortest unless the limit cut the search for that.
  // Audits rely on the agent's never missing one, so the ration limits only the shortening.
  std::optional<ThreatSequence> find_win_to_play(const Position& position,
                                                 std::int64_t node_limit = kRationed);

  // A win that takes at most this many threats before the move that completes a line.
  std::optional<ThreatSequence> find_win_within(const Position& position, int threats,
                                                std::int64_t node_limit = kFull) {
    return find(position, position.mover(), node_limit, threats + 1);
  }

  // What the opponent threatens: its win if the mover could pass. Never under misère or wild.
  std::optional<ThreatSequence> find_win_after_pass(const Position& position,
                                                    std::int64_t node_limit);
  std::optional<ThreatSequence> find_shortest_win_after_pass(const Position& position,
                                                             std::int64_t node_limit = kFull);

  // Those of the mover's `defences` after which the opponent wins by playing `sequence`, which may
  // lack its last move. One sequence usually refutes most moves, at a fraction of the cost of a
  // search for each.
  MoveSet refuted_by(const Position& position, MoveSet defences,
                     const ThreatSequence& sequence) const;

  // Those of `defences` that the sequence shown by a pass does not refute. Nothing if none
  // threatens.
  std::optional<MoveSet> parries(const Position& position, MoveSet defences,
                                 std::int64_t node_limit);

  // Those of `moves` after which no win is found for the opponent. None may end the game.
  MoveSet safe_moves(const Position& position, MoveSet moves, std::int64_t node_limit = kFull);

  // The sequence with the defender's blocks put in.
  std::vector<Move> with_blocks(Position position, const ThreatSequence& sequence) const;

  std::int64_t nodes_searched() const;

 private:
  std::optional<ThreatSequence> find(const Position& position, Player attacker,
                                     std::int64_t node_limit, int most_moves);
  std::optional<ThreatSequence> find_rationed(const Position& position, Player attacker,
                                              int most_moves);
  std::optional<ThreatSequence> shorten(const std::optional<ThreatSequence>& known,
                                        const Position& position, Player attacker,
                                        std::int64_t node_limit);
  std::optional<ThreatSequence> run_kernel(const Position& position, Player attacker,
                                           std::int64_t node_limit, int most_moves,
                                           bool exhaustive);

  const Game& game_;
  ThreatShortcut shortcut_;
  std::unique_ptr<ThreatKernel> kernel_;
  std::int64_t ration_left_ = 0;
};

}  // namespace qubic
