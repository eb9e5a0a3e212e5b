#include "engine/evaluator/evaluator.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Softmax, SharesOneAmongTheGivenMovesAndFlattensWithTemperature) {
  PerMove<float> logits;
  logits[Move(70)] = std::log(9.0F);
  logits[Move(5)] = 100;
  const MoveSet moves = MoveSet(Move(0)) | MoveSet(Move(70));
  EXPECT_NEAR(softmax(logits, moves)[Move(70)], 0.9, 1e-5);
  EXPECT_NEAR(softmax(logits, moves, 2)[Move(70)], 0.75, 1e-5);
  EXPECT_EQ(softmax(logits, moves)[Move(5)], 0);
}

}  // namespace qubic::test
