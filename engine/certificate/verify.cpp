#include "engine/certificate/verify.h"

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "engine/notation/notation.h"
#include "support/core/error.h"

namespace qubic {
namespace {

using NextStep = std::function<std::optional<Certificate::Step>()>;

class Verifier {
 public:
  Verifier(const Certificate& certificate, NextStep next_step, const Monitor& monitor)
      : certificate_(certificate),
        next_step_(std::move(next_step)),
        monitor_(monitor),
        game_(certificate.rules) {}

  Verified run() {
    check_next_step(certificate_.start);
    if (const auto spare = next_step_())
      throw Failure("line {}: no defence leads to this step", spare->line);
    return verified_;
  }

 private:
  // Returns only if the position is won for the winner.
  void check_next_step(Position position) {
    monitor_.throw_if_stopped();
    const std::optional<Certificate::Step> next = next_step_();
    if (!next) {
      throw Failure("the steps end with no answer to {}", format_position(game_, position));
    }
    const Certificate::Step& step = *next;
    const auto require = [&](bool holds, std::string_view complaint) {
      if (!holds)
        throw Failure("line {}: {} in {}", step.line, complaint, format_position(game_, position));
    };

    require(step.move.has_value() == (position.mover() == certificate_.winner),
            "the wrong side moves");
    if (step.move) {
      require(game_.legal_moves(position).contains(*step.move), "the move is illegal");
      const bool blocks = !game_.blocking_moves(position).empty();
      position = game_.play(position, *step.move);
      if (const auto outcome = game_.outcome(position))
        return require(outcome == Outcome::kLoss, "the game ends without a win");
      if (!blocks && game_.blocking_moves(position).empty()) ++verified_.strategic_moves;
    }
    for (const Move defence : game_.legal_moves(position)) {
      ++verified_.defences;
      const Position reached = game_.play(position, defence);
      require(game_.outcome(reached).value_or(Outcome::kWin) == Outcome::kWin,
              "a defence ends the game unbeaten");
      const auto beats_it = [&](const Certificate::Sequence& threats) {
        return forces_win(game_, reached, threats);
      };
      if (beats_it({}) || std::ranges::any_of(step.sequences, beats_it)) continue;
      // A position seen before has been checked in full, since marks are never taken back.
      if (seen_.insert(game_.symmetries().canonical(reached).position).second)
        check_next_step(reached);
    }
  }

  const Certificate& certificate_;
  NextStep next_step_;
  const Monitor& monitor_;
  Game game_;

  std::unordered_set<Position, PositionHash> seen_;
  Verified verified_;
};

}  // namespace

bool forces_win(const Game& game, const Position& position, std::span<const Move> threats) {
  if (const auto outcome = game.outcome(position)) return outcome == Outcome::kWin;
  if (!game.winning_moves(position).empty()) return true;
  if (threats.empty() || !game.legal_moves(position).contains(threats[0])) return false;

  const Position next = game.play(position, threats[0]);
  if (game.outcome(next) || !game.winning_moves(next).empty()) return false;
  // Any reply but a block leaves the threat standing.
  const MoveSet blocks = game.blocking_moves(next);
  for (const Move block : blocks) {
    if (!forces_win(game, game.play(next, block), threats.subspan(1))) return false;
  }
  return !blocks.empty();
}

Verified verify(const Certificate& certificate, const Monitor& monitor) {
  auto next = certificate.steps.begin();
  const auto next_step = [&] {
    return next == certificate.steps.end() ? std::nullopt : std::optional(*next++);
  };
  return Verifier(certificate, next_step, monitor).run();
}

Verified verify(CertificateReader reader, const Monitor& monitor) {
  return Verifier(reader.claim(), [&] { return reader.next_step(); }, monitor).run();
}

}  // namespace qubic
