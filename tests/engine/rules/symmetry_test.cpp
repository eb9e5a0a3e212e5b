#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Symmetries, TheCanonicalFormIsTheLeastImageByTheFirstSymmetryThatGivesIt) {
  Rng rng(1);
  for (const char* name : {"qubic", "connect-four", "grid:5x5x5", "tic-tac-toe:wild",
                           "grid:3x3x3x3", "grid:6x6,line=4,wrap"}) {
    const Game game(name);
    for (int trial = 0; trial < 200; ++trial) {
      const Position position = random_position(game, rng.below(trial % 2 == 0 ? 4 : 30), rng);
      const auto least = std::ranges::min_element(
          game.symmetries().all(), {}, [&](const Symmetry& each) { return each.apply(position); });
      const Canonical canonical = game.symmetries().canonical(position);
      ASSERT_EQ(canonical.symmetry, &*least) << name << " " << format_position(game, position);
      ASSERT_EQ(canonical.position, least->apply(position));
    }
  }
}

}  // namespace qubic::test
