#pragma once

#include <cstdint>
#include <memory>

#include "engine/rules/game.h"
#include "engine/tactics/threat_sequence.h"
#include "engine/tactics/threat_shortcut.h"
#include "support/core/deadline.h"

namespace qubic {

// On a board larger than Qubic's, a search with no limit can take hours, and so is given one.
inline bool allows_exhaustive_threat_search(const Game& game) {
  constexpr std::size_t kLinesOfQubic = 76;
  return game.board().cell_count() <= kWordBits && game.board().lines().size() <= kLinesOfQubic;
}

// The inner loops of ThreatSearch, which are compiled for small boards and for large ones. They
// serve games with forcing moves.
class ThreatKernel {
 public:
  struct Effort {
    ThreatShortcut shortcut = ThreatShortcut::kNone;
    std::int64_t nodes_left = 0;
    std::int64_t nodes_searched = 0;
    Deadline deadline;
    bool hurried = false;  // The deadline has been seen to pass.
  };

  static std::unique_ptr<ThreatKernel> make(const Game& game);
  virtual ~ThreatKernel() = default;

  // The attacker's win in at most `most_moves`, as if it were to move. Valid until the next call.
  virtual const ThreatSequence* find(const Position& position, Player attacker, int most_moves) = 0;

  virtual MoveSet refuted_by(const Position& position, MoveSet defences,
                             const ThreatSequence& sequence) const = 0;

  Effort effort;
};

}  // namespace qubic
