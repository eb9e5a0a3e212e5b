#include "eval/installed/installed_agents.h"
#include "mcts/model_files/model_file.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(InstalledAgents, TheFirstModelFileNamesTheGame) {
  const std::string file =
      "model:file=" + Spec::quote_value(source_file("models/connect-four.h5").string());
  EXPECT_EQ(game_of_models({"threat", file}), Rules::parse("connect-four"));
  EXPECT_EQ(game_of_models({"threat", "model"}), std::nullopt);
  EXPECT_EQ(game_of_models({file + ",transfer=on"}), std::nullopt);
}

TEST(Transfer, AModelPlaysEveryOtherGameButOnlyWhenAsked) {
  const Scratch scratch;
  const Model model = Model::untrained(Rules::parse("grid:6x5,line=4"), {}, 1);
  const std::string spec = "model:sims=4,file=" + scratch.write("model.h5", encode_model(model));
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    if (game.rules() == model.rules) continue;
    EXPECT_THAT(refusal([&] { load_agent(game, spec); }), HasSubstr("transfer=on"));
    const Move move =
        load_agent(game, spec + ",transfer=on").create()->choose(History(game), {}).move;
    EXPECT_TRUE(game.legal_moves({}).contains(move)) << name;
  }
}

TEST(Transfer, AnEarlierArchitectureSaysWhyItCannotFit) {
  const Model model = Model::untrained(Rules::parse("connect-four"), {.fits_any_board = false}, 1);
  const Model wider = model.transferred_to(Rules::parse("grid:10x6,line=4,gravity"));
  EXPECT_EQ(wider.layout().size, std::ssize(model.weights));
  const auto reason = [&](const char* game) {
    return refusal([&] { model.transferred_to(Rules::parse(game)); });
  };
  EXPECT_THAT(reason("grid:7x6,line=5,gravity"), HasSubstr("length of line"));
  EXPECT_THAT(reason("qubic"), HasSubstr("gravity"));
  EXPECT_THAT(reason("grid:7x8,line=4,gravity"), HasSubstr("height of stack"));
}

}  // namespace qubic::test
