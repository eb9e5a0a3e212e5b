#include "play/levels/trap_setter.h"

#include <algorithm>
#include <cmath>

#include "engine/tactics/move_scores.h"
#include "mcts/search/estimate.h"

namespace qubic {
namespace {

constexpr std::int64_t kThreatNodes = 1000;

float chance_to_see(const std::optional<ThreatSequence>& win) {
  constexpr std::array kByThreats{1.0F, 0.95F, 0.85F, 0.65F, 0.55F, 0.25F, 0.15F, 0.1F};
  return win ? kByThreats[std::min<std::size_t>(win->threats(), kByThreats.size() - 1)] : 0;
}

float score_of(Outcome outcome) { return (static_cast<float>(outcome) + 1) / 2; }

float total_of(const PerMove<float>& shares, MoveSet moves) {
  float total = 0;
  for (const Move move : moves) total += shares[move];
  return total;
}

}  // namespace

Move TrapSetter::choose(const Position& position, MoveSet moves, const Deadline& deadline,
                        Rng& rng) {
  constexpr float kEffort = 2000;
  constexpr float kNoise = 0.025F;  // So that a win learned by heart does not repeat.
  threats_.hurry_after(deadline);
  const PerMove<float> logits = network_.evaluate(position).logits;
  PerMove<float> prospects;
  MoveSet tried;
  for (MoveSet left = game_.symmetries().distinct_moves(position, moves);
       !left.empty() && (tried.empty() || !deadline.has_passed()); left = left - tried) {
    const Move move = logits.best_of(left)[0];
    tried.insert(move);
    prospects[move] = prospects_before_reply(game_.play(position, move), kEffort / moves.size()) *
                      (1 + kNoise * static_cast<float>(rng.uniform()));
  }
  return prospects.best_of(tried)[0];
}

float TrapSetter::prospects_before_reply(const Position& position, float effort) {
  if (const std::optional<Outcome> outcome = game_.outcome(position)) return score_of(-*outcome);
  const float unpunished = 1 - chance_to_see(threats_.find_shortest_win(position, kThreatNodes));
  if (unpunished == 0) return 0;

  const MoveSet replies = game_.sensible_moves(position);
  const PerMove<float> likings = softmax(line_count_logits(game_, position), replies);
  const auto trap = threats_.find_shortest_win_after_pass(position, kThreatNodes);
  const MoveSet parries = trap ? replies - threats_.refuted_by(position, replies, *trap) : replies;
  const float parrying = total_of(likings, parries);
  if (parrying == 0) return unpunished;
  const float caught = (1 - chance_to_see(trap)) * (1 - parrying);

  // The likeliest parry, and any others that are likely enough.
  const Move likeliest = likings.best_of(parries)[0];
  float weight = 0;
  float sum = 0;
  for (const Move reply : parries) {
    const float chance = likings[reply] / parrying;
    if (reply != likeliest && effort * chance < 1) continue;
    weight += chance;
    sum += chance * prospects_before_move(game_.play(position, reply), effort * chance);
  }
  return unpunished * (caught + (1 - caught) * sum / weight);
}

float TrapSetter::prospects_before_move(const Position& position, float effort) {
  if (const std::optional<Outcome> outcome = game_.outcome(position)) return score_of(*outcome);
  if (threats_.find_win(position, kThreatNodes)) return 1;
  constexpr float kLeastEffortAMove = 3;
  const MoveSet moves = game_.sensible_moves(position);
  if (const float each = effort / moves.size(); moves.size() == 1 || each >= kLeastEffortAMove) {
    float best = 0;
    for (const Move move : moves)
      best = std::max(best, prospects_before_reply(game_.play(position, move), each));
    return best;
  }
  // The network expects perfect play. Against a person, an even position is nearly won.
  constexpr float kLogOddsInOurFavour = 2.5F;
  const float score = Estimate::from(network_.evaluate(position).chances).score;
  return 1 / (1 + std::exp(-score - kLogOddsInOurFavour));
}

}  // namespace qubic
