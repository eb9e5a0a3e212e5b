#include "train/gradient/hindsight.h"

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Hindsight, AsksOfEachEmptyCellWhatBecameOfItFromTheMoversSide) {
  const Game game("tic-tac-toe");
  const Position position = after(game, "11");  // O is to move, and X goes on to fill the top row.
  const Hindsight hindsight{after(game, "11 22 12 33 13"), Policy(Move(1))};
  Features features(game, {});
  const auto cells = features.describe(position).cells();
  const auto answers_to = [&](Question question) {
    const Answers answers(game, position, hindsight, cells, question);
    std::string text;
    for (std::size_t rank = 0; rank < cells.size(); ++rank)
      text += answers.weights[rank] == 0 ? '.' : answers.targets[rank] == 1 ? 'y' : 'n';
    return text;
  };
  EXPECT_EQ(answers_to(Question::kEndsAsOwn), "nn.y...y");
  EXPECT_EQ(answers_to(Question::kOnOwnLine), "nnnnnnnn");
  EXPECT_EQ(answers_to(Question::kOnOpposingLine), "yynnnnnn");
  EXPECT_EQ(answers_to(Question::kIsTheReply), "ynnnnnnn");
}

}  // namespace qubic::test
