#include "train/gradient/hindsight.h"

#include <algorithm>

#include "engine/evaluator/portable_math.h"

namespace qubic {
namespace {

// Beside the policy's and the value's 1. Three times these lose all that they gain.
constexpr float kOwnerWeight = 1;  // For all the cells together.
constexpr float kLineWeight = 0.1F;
constexpr float kReplyWeight = 0.3F;

constexpr float kSurestLogit = 30;

}  // namespace

Answers::Answers(const Game& game, const Position& position, const Hindsight& hindsight,
                 std::span<const Features::Item> cells, Question question) {
  const auto answer = [&](Bitboard yes, Bitboard asked, float weight) {
    for (std::size_t rank = 0; rank < cells.size(); ++rank) {
      const Bitboard cell = bit(cells[rank].index);
      targets[rank] = (yes & cell) != 0 ? 1 : 0;
      weights[rank] = (asked & cell) != 0 ? weight : 0;
    }
  };
  const Player viewer = game.rules().wild ? Player::kFirst : position.mover();
  const Position& end = hindsight.end;
  if (question == Question::kEndsAsOwn) {
    answer(end.of(viewer), end.occupied(), kOwnerWeight / static_cast<float>(cells.size()));
  } else if (question != Question::kIsTheReply) {
    const Player owner = question == Question::kOnOwnLine ? viewer : other(viewer);
    answer(game.board().complete_lines(end.of(owner)), game.board().all_cells(), kLineWeight);
  } else {
    std::array<float, kMaxCells> by_cell{};
    for (const auto [move, share] : hindsight.reply.shares()) by_cell[game.cell_of(move)] += share;
    for (std::size_t rank = 0; rank < cells.size(); ++rank) {
      targets[rank] = by_cell[cells[rank].index];
      weights[rank] = kReplyWeight;
    }
  }
}

void turn_into_slopes(std::span<float> logits, const Answers& answers, Question question) {
  if (question == Question::kIsTheReply) {
    const float highest = std::ranges::max(logits);
    for (float& logit : logits) logit = portable_exp(std::max(logit - highest, -kSurestLogit));
    float total = 0;
    float listed_share = 0;  // On an open board, a reply may lie beyond the listed cells.
    for (std::size_t rank = 0; rank < logits.size(); ++rank) {
      total += logits[rank];
      listed_share += answers.targets[rank];
    }
    for (float& logit : logits) logit *= listed_share / total;
  } else {
    for (float& logit : logits) {
      const float shifted = logit + Answers::offset_of(question);
      const float odds = portable_exp(std::max(-std::abs(shifted), -kSurestLogit));
      logit = (shifted > 0 ? 1 : odds) / (1 + odds);
    }
  }
  for (std::size_t rank = 0; rank < logits.size(); ++rank)
    logits[rank] = answers.weights[rank] * (logits[rank] - answers.targets[rank]);
}

}  // namespace qubic
