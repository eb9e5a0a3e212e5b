#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/rules/history.h"
#include "mcts/network/model.h"
#include "support/core/monitor.h"

namespace qubic {

// Audits a student, a network with no search, as the first player. A tree search checks each of the
// student's moves and replaces the bad ones, so that one audit finds all of its mistakes.
class Tutor {
 public:
  // What is known about a position in which some student has had to choose.
  struct Notes {
    MoveSet good, bad;
    std::optional<Move> sure;  // From a long search, after a trusted move had failed.
    Move played;               // In the last audit that came here.
  };

  struct Review {
    bool is_won = false;  // With the tutor's help. If not, there is nothing to teach.
    int mistakes = 0;
    std::vector<Position> positions;  // In which the student chose. Canonical, and in order.
  };

  // The tutor searches with this model, whatever becomes of the student.
  Tutor(const Game& game, Model model, int simulations, int threads,
        std::map<Position, Notes> notes);

  // The result does not depend on the threads. Throws Stopped.
  Review review(const Model& student, const Monitor& monitor);

  const std::map<Position, Notes>& notes() const { return notes_; }

 private:
  class TutoredAgent;

  bool blame(History escape, const Monitor& monitor);

  const Game& game_;
  Model model_;
  int simulations_;
  int threads_;

  std::mutex mutex_;  // Over the rest, during an audit.
  std::map<Position, Notes> notes_;
  std::map<Position, bool> mistaken_;  // For each position of the audit.
};

}  // namespace qubic
