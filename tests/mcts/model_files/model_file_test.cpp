#include "mcts/model_files/model_file.h"
#include "mcts/network/float_network.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(ModelFile, KeepsEverything) {
  for (const char* name : {"qubic", "score-four", "tic-tac-toe:size=5,wild,gravity"}) {
    for (const int variant : {0, 1, 2, 3}) {
      Model model = Model::untrained(Rules::parse(name), {24, 2, variant % 2 == 0, variant < 2}, 1);
      model.iteration = 7;
      EXPECT_EQ(decode_model(encode_model(model)), model);
    }
  }
}

TEST(ModelFile, AnUngatedModelKeepsItsWeightsAndItsAnswers) {
  const Game game("qubic");
  const Model model = load_model(source_file("tests/data/formats/run-1/model.h5"));
  EXPECT_FALSE(model.shape.gated);
  EXPECT_EQ(decode_model(encode_model(model)), model);
  const Position position = after(game, "111 222 333 414");
  const Evaluation evaluation = make_float_network(game, model)->evaluate(position);
  EXPECT_NEAR(evaluation.chances.win, 0.342605, 1e-5);
  EXPECT_NEAR(evaluation.chances.draw, 0.312289, 1e-5);
  EXPECT_NEAR(
      softmax(evaluation.logits, game.legal_moves(position))[parse_move(game, position, "331")],
      0.0187724, 1e-6);
}

TEST(ModelFile, TheStoredGatedModelOpensWhole) {
  const Model model = load_model(source_file("tests/data/formats/model-lines-2.h5"));
  EXPECT_EQ(model.shape, (NetworkShape{.width = 8, .blocks = 1, .fits_any_board = false}));
  EXPECT_EQ(model.hash(), 0x3dec7e6b48f66bfeU);
}

TEST(ModelFile, TheStoredModelOfAnyBoardKeepsItsWeightsAndItsAnswers) {
  const Game game("connect-four");
  const Model model = load_model(source_file("tests/data/formats/model-lines-3.h5"));
  EXPECT_EQ(model.shape, (NetworkShape{.width = 8, .blocks = 1}));
  EXPECT_EQ(model.hash(), 0x44e2ff3033006054U);
  const Position position = after(game, "4 4 3 5 4");
  const Evaluation evaluation = make_float_network(game, model)->evaluate(position);
  EXPECT_NEAR(evaluation.chances.win, 0.305403, 1e-5);
  EXPECT_NEAR(evaluation.logits[parse_move(game, position, "4")], -0.053393, 1e-5);
}

TEST(ModelFile, ForeignAndCutFilesAreRefusedByName) {
  const Scratch scratch;
  const std::string bytes = encode_model(Model::untrained(Rules::parse("cube3"), {}, 1));
  const auto reason = [&](const std::string& content) {
    return refusal([&] { load_model(scratch.write("m.h5", content)); });
  };
  EXPECT_THAT(reason("hello"), HasSubstr("m.h5: not an HDF5 file"));
  EXPECT_THAT(reason(bytes.substr(0, bytes.size() / 2)), HasSubstr("m.h5: damaged"));
  EXPECT_THAT(reason(Hdf5Writer({"qubic-shard", 1}).finish()), HasSubstr("not a qubic-model"));
}

}  // namespace qubic::test
