#include "eval/installed/installed_agents.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(InstalledAgents, TheFirstModelFileNamesTheGame) {
  const std::string file =
      "model:file=" + Spec::quote_value(source_file("models/connect-four.h5").string());
  EXPECT_EQ(game_of_models({"threat", file}), Rules::parse("connect-four"));
  EXPECT_EQ(game_of_models({"threat", "model"}), std::nullopt);
}

}  // namespace qubic::test
