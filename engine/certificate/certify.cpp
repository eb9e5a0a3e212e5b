#include "engine/certificate/certify.h"

#include <unordered_set>
#include <utility>

#include "engine/tactics/threat_search.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// A sequence that this misses costs a step, and nothing else.
constexpr std::int64_t kSequenceNodes = 2000;

class Certifier {
 public:
  Certifier(const Game& game, const Strategy& strategy, Certificate& certificate,
            const Monitor& monitor)
      : game_(game),
        strategy_(strategy),
        certificate_(certificate),
        monitor_(monitor),
        threats_(game, ThreatShortcut::kNoIdleThreats) {
    threats_.hurry_after({.monitor = monitor});
  }

  void add_step(Position position) {
    if (certificate_.steps.size() == Certificate::kMostSteps) {
      throw Failure("the certificate would pass the limit of {} steps",
                    with_commas(Certificate::kMostSteps));
    }
    Certificate::Step& step = certificate_.steps.emplace_back();
    if (game_.outcome(position)) return;  // The strategy has failed, and verify will say so.
    if (position.mover() == certificate_.winner) {
      step.move = strategy_(position);
      monitor_.throw_if_stopped();
      position = game_.play(position, *step.move);
      if (game_.outcome(position)) return;
    }
    for (const Move defence : cover(position, step.sequences)) {
      const Position reached = game_.play(position, defence);
      if (seen_.insert(game_.symmetries().canonical(reached).position).second) add_step(reached);
    }
  }

 private:
  // Far quicker than a search for the shortest. A short sequence beats more defences.
  ThreatSequence without_needless_threats(const Position& position, Move defence,
                                          ThreatSequence sequence) const {
    for (std::size_t dropped = sequence.moves().size(); dropped-- > 0;) {
      ThreatSequence shorter;
      for (const Move threat : sequence.moves()) {
        if (threat != sequence.moves()[dropped]) shorter.push_back(threat);
      }
      if (!threats_.refuted_by(position, MoveSet(defence), shorter).empty()) sequence = shorter;
    }
    return sequence;
  }

  // Finds sequences that beat what defences they can, none of them needless. Returns the rest.
  MoveSet cover(const Position& position, std::vector<Certificate::Sequence>& sequences) {
    const MoveSet defences = game_.viable_moves(position);
    std::vector<MoveSet> beaten;
    MoveSet unbeaten = defences;
    for (const Move defence : defences) {
      if (!unbeaten.contains(defence)) continue;
      auto win = threats_.find_win(game_.play(position, defence), kSequenceNodes);
      if (!win) continue;
      // Without its last move a sequence beats just what it does for the verifier, so that both
      // agree on which defences need a step.
      win->pop_back();
      win = without_needless_threats(position, defence, *win);
      sequences.emplace_back(win->moves().begin(), win->moves().end());
      beaten.push_back(threats_.refuted_by(position, defences, *win));
      unbeaten = unbeaten - beaten.back();
    }
    for (std::ptrdiff_t i = std::ssize(beaten) - 1; i >= 0; --i) {
      MoveSet only_by_this = std::exchange(beaten[i], MoveSet());
      const MoveSet by_this = only_by_this;
      for (const MoveSet others : beaten) only_by_this = only_by_this - others;
      if (only_by_this.empty()) {
        sequences.erase(sequences.begin() + i);
      } else {
        beaten[i] = by_this;
      }
    }
    return unbeaten;
  }

  const Game& game_;
  const Strategy& strategy_;
  Certificate& certificate_;
  const Monitor& monitor_;
  ThreatSearch threats_;
  std::unordered_set<Position, PositionHash> seen_;
};

}  // namespace

Certificate certify(const Game& game, const Position& start, Player winner,
                    const Strategy& strategy, const Monitor& monitor) {
  Certificate certificate{game.rules(), start, winner};
  Certifier(game, strategy, certificate, monitor).add_step(start);
  monitor.throw_if_stopped();
  return certificate;
}

}  // namespace qubic
