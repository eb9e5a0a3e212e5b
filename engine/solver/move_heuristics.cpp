#include "engine/solver/move_heuristics.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

// Without a guide. These were tuned on the time that proving Qubic takes. For scale, a move that
// is not yet opened counts as about 100 leaves.
constexpr LineWeights kMoveOrder{
    .empty = 16, .own = 30, .own_threat = 16, .opposing = 22, .opposing_threat = 56};
constexpr ProofNumbers kAfterUnopenedAttack{.proof = 100, .disproof = 64};
constexpr ProofNumbers kAfterUnopenedDefence{.proof = 32, .disproof = 100};
constexpr std::uint64_t kSurchargePerDefence =
    300;  // Three such moves for each place down the order.
constexpr std::uint64_t kSixteenthsPerAttack = 8;  // Half as much again for each place.

// Early on many quiet attacks win, and their numbers cannot tell them apart. Sharing the work among
// them is what makes a proof slow, so each after the first costs about 60 times as much, or 16
// times with a guide.
constexpr std::uint64_t kSixteenthsPerQuietAttack = 1000;
constexpr std::uint64_t kGuidedSixteenthsPerQuietAttack = 250;

// How many leaves it should take to show something that the guide gives a certain chance.
struct Difficulty {
  float when_certain;
  float power;  // Half the chance needs 2 to this power as many.

  float at(float chance) const {
    constexpr float kLeastChance = 0.01F;
    return when_certain / std::pow(chance + kLeastChance, power);
  }

  float at_even_chances() const { return when_certain * std::exp2(power); }
};

// With a guide. These were tuned on Qubic, Connect Four and Score Four.
struct GuideTuning {
  Difficulty of_success;  // Of showing that the mover reaches its goal.
  Difficulty of_failure;
  float second_moves_mark_up;  // If the guide likes that move as much as the first.
};

// The attacker gives its second choice a fair try. The defender stays with its first.
constexpr GuideTuning kForAttacker{
    .of_success = {80, 2.5F}, .of_failure = {6, 1}, .second_moves_mark_up = 0.3F};
constexpr GuideTuning kForDefender{
    .of_success = {100, 2.5F}, .of_failure = {17, 1.4F}, .second_moves_mark_up = 12};

const GuideTuning& tuning_for(bool attacker_moves) {
  return attacker_moves ? kForAttacker : kForDefender;
}

// It grows with the move's rank, and by a quarter for each logit that it is behind the best.
float mark_up(const GuideTuning& tuning, int rank, float logits_behind) {
  constexpr float kGrowthPerLogit = 0.23F;
  constexpr float kMostLogits = 5;
  return tuning.second_moves_mark_up * std::sqrt(static_cast<float>(rank)) *
         std::exp(kGrowthPerLogit * std::min(logits_behind, kMostLogits));
}

Move likeliest_of(MoveSet moves, const PerMove<float>& logits) {
  Move best = moves[0];
  for (const Move move : moves) {
    if (logits[move] > logits[best]) best = move;
  }
  return best;
}

}  // namespace

MoveHeuristics::Minifloat MoveHeuristics::Minifloat::from(float number) {
  const auto whole = static_cast<std::uint32_t>(std::clamp(number, 9.0F, 1e7F));
  const int exponent = static_cast<int>(std::bit_width(whole)) - 4;
  return {static_cast<std::uint8_t>(8 * exponent + (whole >> exponent) % 8)};
}

MoveHeuristics::MoveHeuristics(const Evaluation& evaluation, MoveSet moves, bool attacker_moves) {
  const GuideTuning& tuning = tuning_for(attacker_moves);
  const auto& [logits, chances] = evaluation;

  // The numbers are the opponent's, whose proof is the mover's failure.
  const float success = std::clamp(attacker_moves ? chances.win : 1 - chances.loss(), 0.0F, 1.0F);
  proof_ = Minifloat::from(tuning.of_failure.at(1 - success));
  disproof_ = Minifloat::from(tuning.of_success.at(success));

  for (int rank = 0; rank < kAdvised && !moves.empty(); ++rank) {
    const Move move = advised_[rank] = likeliest_of(moves, logits);
    moves.erase(move);
    const float logits_behind = logits[advised_[0]] - logits[move];
    cost_factors_[rank] =
        Minifloat::from(EdgeCost::kUnit * (1 + mark_up(tuning, rank, logits_behind)));
  }
}

MoveHeuristics MoveHeuristics::forced(Move move) {
  MoveHeuristics heuristics;
  heuristics.advised_[0] = move;
  heuristics.cost_factors_[0] = Minifloat::from(EdgeCost::kUnit);
  heuristics.proof_ = heuristics.disproof_ = Minifloat::from(0);
  return heuristics;
}

void MoveHeuristics::rank(const Game& game, const Position& position, MoveSet moves,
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

ProofNumbers MoveHeuristics::initial_numbers(bool attacker_moves) const {
  if (is_guided()) return {proof_.value(), disproof_.value()};
  return attacker_moves ? kAfterUnopenedAttack : kAfterUnopenedDefence;
}

EdgeCost MoveHeuristics::edge_cost(bool attacker_moves, int rank, int earlier_quiet_moves) const {
  const auto place = static_cast<std::uint64_t>(rank);
  if (is_guided()) {
    // Past the guide's favourites, each place adds the last one's factor again.
    const int last_advised = std::min(rank, kAdvised - 1);
    return {.sixteenths =
                cost_factors_[last_advised].value() * (1 + place - last_advised) +
                (attacker_moves ? kGuidedSixteenthsPerQuietAttack * earlier_quiet_moves : 0)};
  }
  if (!attacker_moves) return {.surcharge = kSurchargePerDefence * place};
  return {.sixteenths = EdgeCost::kUnit + kSixteenthsPerAttack * place + place * place / 2 +
                        kSixteenthsPerQuietAttack * earlier_quiet_moves};
}

bool MoveHeuristics::expects_failure(bool attacker_moves) const {
  if (!is_guided()) return !attacker_moves;
  return static_cast<float>(disproof_.value()) >
         tuning_for(attacker_moves).of_success.at_even_chances();
}

}  // namespace qubic
