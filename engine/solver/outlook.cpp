#include "engine/solver/outlook.h"

#include <algorithm>
#include <cmath>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

// Without a guide. These were tuned on the time that proving Qubic takes.
constexpr LineWeights kMoveOrder{
    .empty = 16, .own = 30, .own_threat = 16, .opposing = 22, .opposing_threat = 56};
constexpr ProofNumbers kAfterUnopenedAttack{.proof = 100, .disproof = 64};
constexpr ProofNumbers kAfterUnopenedDefence{.proof = 32, .disproof = 100};
constexpr std::uint64_t kSurchargePerDefence = 300;
constexpr std::uint64_t kMarkUpPerAttack = 8;
constexpr std::uint64_t kMarkUpPerQuietAttack = 1000;

// With a guide, an unopened move looks the harder to prove the less hope the guide has for the
// mover, and the harder to refute the more it has. Tuned on Qubic, Connect Four and Score Four.
struct Trust {
  float to_prove, to_prove_power;
  float to_refute, to_refute_power;
  float mark_up;  // Of a second move that the guide likes as much as the first.
};
constexpr Trust kInAttack{80, 2.5F, 6, 1, 0.3F};
constexpr Trust kInDefence{100, 2.5F, 17, 1.4F, 12};
constexpr float kLeastChance = 0.01F;
constexpr float kMarkUpPerLogit = 0.23F;  // As a power of e.
constexpr float kMostLogits = 5;
constexpr std::uint64_t kGuidedMarkUpPerQuietAttack = 250;

}  // namespace

Outlook::Rounded Outlook::Rounded::from(float number) {
  const auto whole = static_cast<std::uint32_t>(std::clamp(number, 9.0F, 1e7F));
  const int shift = static_cast<int>(std::bit_width(whole)) - 4;
  return {static_cast<std::uint8_t>(8 * shift + (whole >> shift) % 8)};
}

Outlook::Outlook(const Evaluation& evaluation, MoveSet moves, bool attacker_moves) {
  const Chances chances = evaluation.chances;
  const float hope = std::clamp(attacker_moves ? chances.win : 1 - chances.loss(), 0.0F, 1.0F);
  const Trust& trust = attacker_moves ? kInAttack : kInDefence;
  proof_ =
      Rounded::from(trust.to_refute / std::pow(1 - hope + kLeastChance, trust.to_refute_power));
  disproof_ = Rounded::from(trust.to_prove / std::pow(hope + kLeastChance, trust.to_prove_power));
  for (int rank = 0; rank < kAdvised && !moves.empty(); ++rank) {
    Move best = moves[0];
    for (const Move move : moves) {
      if (evaluation.logits[move] > evaluation.logits[best]) best = move;
    }
    moves.erase(best);
    advised_[rank] = best;
    const float doubt = evaluation.logits[advised_[0]] - evaluation.logits[best];
    const float mark_up = trust.mark_up * std::sqrt(static_cast<float>(rank)) *
                          std::exp(kMarkUpPerLogit * std::min(doubt, kMostLogits));
    sixteenths_[rank] = Rounded::from(EdgeCost::kUnit * (1 + mark_up));
  }
}

Outlook Outlook::forced(Move move) {
  Outlook outlook;
  outlook.advised_[0] = move;
  outlook.sixteenths_[0] = Rounded::from(EdgeCost::kUnit);
  outlook.proof_ = outlook.disproof_ = Rounded::from(0);
  return outlook;
}

void Outlook::rank(const Game& game, const Position& position, MoveSet moves,
                   std::span<Move> order) const {
  auto next = order.begin();
  for (const Move move : advised(moves.size())) {
    *next++ = move;
    moves.erase(move);
  }
  if (moves.empty()) return;
  const PerMove<int> scores = score_moves(game, position, kMoveOrder);
  const auto rest = next;
  for (const Move move : moves) *next++ = move;
  std::sort(rest, next, [&](Move one, Move two) {
    return scores[one] != scores[two] ? scores[one] > scores[two] : one < two;
  });
}

ProofNumbers Outlook::initial_numbers(bool attacker_moves) const {
  if (is_guided()) return {proof_.value(), disproof_.value()};
  return attacker_moves ? kAfterUnopenedAttack : kAfterUnopenedDefence;
}

// Early on many quiet attacks win, and their numbers cannot tell them apart. Sharing the work among
// them is what makes a proof slow, so each after the first costs far more.
EdgeCost Outlook::edge_cost(bool attacker_moves, int rank, int earlier_quiet_moves) const {
  const auto place = static_cast<std::uint64_t>(rank);
  if (is_guided()) {
    const int advised = std::min(rank, kAdvised - 1);
    return {.sixteenths = sixteenths_[advised].value() * (1 + place - advised) +
                          (attacker_moves ? kGuidedMarkUpPerQuietAttack * earlier_quiet_moves : 0)};
  }
  if (!attacker_moves) return {.surcharge = kSurchargePerDefence * place};
  return {.sixteenths = EdgeCost::kUnit + kMarkUpPerAttack * place + place * place / 2 +
                        kMarkUpPerQuietAttack * earlier_quiet_moves};
}

// Whether the guide gave the mover less than an even chance.
bool Outlook::expects_failure(bool attacker_moves) const {
  if (!is_guided()) return !attacker_moves;
  const Trust& trust = attacker_moves ? kInAttack : kInDefence;
  return static_cast<float>(disproof_.value()) > trust.to_prove * std::exp2(trust.to_prove_power);
}

}  // namespace qubic
