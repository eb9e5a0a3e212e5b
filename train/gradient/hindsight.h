#pragma once

#include <array>
#include <span>

#include "mcts/network/features.h"
#include "mcts/search/policy.h"

namespace qubic {

// What the rest of a game showed about one of its positions. The network learns to foresee it, cell
// by cell. Play never asks for those answers, but they teach far more than who won.
struct Hindsight {
  Position end;
  Policy reply;  // The next move, or what its search made of the moves.
};

// One of the things that the network is asked of each listed cell. Each has a row of the tensor
// `hindsight`, in this order. "Own" is the mover's mark, or under wild x.
enum class Question : std::uint8_t {
  kEndsAsOwn,  // If the cell is ever filled, is that with the own mark?
  kOnOwnLine,  // Is it on an own line that ends the game?
  kOnOpposingLine,
  kIsTheReply,  // A softmax over the cells, where the others are yes or no.
};
inline constexpr std::array kQuestions{Question::kEndsAsOwn, Question::kOnOwnLine,
                                       Question::kOnOpposingLine, Question::kIsTheReply};
static_assert(kQuestions.size() == WeightLayout::kHindsightRows);

// The right answers to a question, by the cells' ranks, and what each counts for in the loss.
struct Answers {
  [[gnu::noinline]] Answers(const Game& game, const Position& position, const Hindsight& hindsight,
                            std::span<const Features::Item> cells, Question question);

  // Few cells end on a line, so those logits start low.
  static float offset_of(Question question) {
    return question == Question::kOnOwnLine || question == Question::kOnOpposingLine ? -3 : 0;
  }

  std::array<float, kMaxCells> targets;
  std::array<float, kMaxCells> weights;
};

// Replaces the cells' logits with the slopes of their cross-entropy.
[[gnu::noinline]] void turn_into_slopes(std::span<float> logits, const Answers& answers,
                                        Question question);

}  // namespace qubic
