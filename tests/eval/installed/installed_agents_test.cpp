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
    EXPECT_THAT(
        refusal([&] { load_agent(game, spec); }),
        AllOf(HasSubstr("plays grid:6x5,line=4, not " + game.name()), HasSubstr("transfer=on")));
    const Move move =
        load_agent(game, spec + ",transfer=on").create()->choose(History(game), {}).move;
    EXPECT_TRUE(game.legal_moves({}).contains(move)) << name;
  }
}

TEST(Transfer, IsNotSuggestedForAModelThatCannotFit) {
  const Scratch scratch;
  const Model model = Model::untrained(Rules::parse("connect-four"), {.fits_any_board = false}, 1);
  const std::string spec = "model:file=" + scratch.write("model.h5", encode_model(model));
  EXPECT_THAT(
      refusal([&] { load_agent(Game("qubic"), spec); }),
      AllOf(HasSubstr("model of connect-four cannot play qubic"), Not(HasSubstr("transfer"))));
}

TEST(GeneralModel, PlaysExactlyTheGamesThatHaveNoModelOfTheirOwn) {
  const auto hash_in = [](const char* game) { return load_agent(Game(game), "model").model_hash; };
  const std::uint64_t general = load_model(source_file("models/general.h5")).hash();
  EXPECT_EQ(hash_in("grid:6x4x3,line=4"), general);
  for (const char* name : {"grid:6x4x3,line=4,misere", "grid:6x4x3,line=4,wild"})
    EXPECT_EQ(hash_in(name), load_model(source_file("models/general-misere-wild.h5")).hash());
  EXPECT_EQ(hash_in("connect-four"), load_model(source_file("models/connect-four.h5")).hash());
  EXPECT_NE(hash_in("connect-four"), general);
}

TEST(GeneralModel, BeatsTheThreatSearchOnBoardsThatItNeverSaw) {
  for (const char* name :
       {"grid:9x5,line=4,gravity", "grid:12x12,line=5", "grid:6x4x4,line=4,gravity"}) {
    const Json results = run_qubic({"tournament", "--game", name, "--agent", "model:sims=16",
                                    "--agent", "threat", "--games", "30", "--json"})
                             .json();
    EXPECT_GT(results["matches"][0]["score"], 0.65) << name;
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
