#include "train/config/config.h"

#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

TrainingConfig config_of(const std::string& toml, const Words& assignments = {}) {
  Settings settings(toml, "c.toml");
  for (const std::string& assignment : assignments) settings.assign(assignment, "--set");
  return TrainingConfig::read(settings, standard_agents());
}

}  // namespace

TEST(Config, TheWrittenFormReadsBack) {
  const TrainingConfig config =
      config_of("GAME = 'Cube3'", {"training.reuse=2", "evaluation.opponents=[random, threat]"});
  EXPECT_EQ(config.game, "cube3");
  EXPECT_EQ(config.training.reuse, 2);
  EXPECT_THAT(config.evaluation.opponents, ElementsAre("random", "threat"));
  EXPECT_EQ(config_of(config.to_toml()).entries(), config.entries());
}

TEST(Config, MistakesNameTheFileLineAndCause) {
  for (const auto& [text, reason] : std::map<std::string, std::string>{
           {"[self_play]\nsimulatons = 3", "did you mean 'self_play.simulations'"},
           {"\nwidth = 16", "did you mean 'network.width'"},
           {"[network]\nwidth = 17", "must be one of"},
           {"[network]\nblocks = 'two'", "expected a whole number"},
           {"[self_play]\ngames = 0", "from 1 to"},
           {"[training]\nlearning_rate = nan", "expected a number"},
           {"[evaluation]\nopponents = ['treat']", "did you mean 'threat'"},
           {"\nseed = ", "Error while parsing"}}) {
    const std::string toml = "game = 'qubic'\n" + text + "\n";
    EXPECT_THAT(refusal([&] { config_of(toml); }),
                AllOf(HasSubstr("c.toml:3:"), HasSubstr(reason)));
  }
  EXPECT_THAT(refusal([] { config_of(""); }), HasSubstr("game: this key is required"));
  EXPECT_THAT(refusal([] { config_of("game = 'qubic'", {"sead=1"}); }), HasSubstr("--set sead"));
}

TEST(Config, EveryShippedOneIsValid) {
  int configs = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_file("configs"))) {
    if (entry.path().extension() != ".toml") continue;
    EXPECT_EQ(refusal([&] { config_of(contents(entry.path())); }), "accepted") << entry.path();
    ++configs;
  }
  EXPECT_GT(configs, 0);
}

}  // namespace qubic::test
