#include "tests/fuzz/targets.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(FuzzTargets, SurviveTheirSeedsWithBytesChanged) {
  Rng rng(1);
  for (const auto& [name, target] :
       {std::pair("notation", &fuzz_notation), std::pair("positions", &fuzz_positions),
        std::pair("spec", &fuzz_spec), std::pair("ugi", &fuzz_ugi),
        std::pair("gomocup", &fuzz_gomocup), std::pair("certificate", &fuzz_certificate)}) {
    const std::vector<Path> seeds = files_in(source_file("tests/fuzz/seeds") / name, ".txt");
    EXPECT_FALSE(seeds.empty());
    for (const Path& seed : seeds) {
      for (int trial = 0; trial < 60; ++trial) {
        std::string input = contents(seed);
        for (int change = 0; change < trial % 4; ++change)
          input[rng.below(input.size())] = input[rng.below(input.size())];
        EXPECT_NO_THROW(target(input)) << input;
      }
    }
  }
}

}  // namespace qubic::test
