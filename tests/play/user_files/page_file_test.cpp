#include "play/user_files/page_file.h"

#include "eval/installed/installed_agents.h"
#include "mcts/inference/line_network.h"
#include "mcts/model_files/model_file.h"
#include "mcts/model_files/shipped_models.h"
#include "tests/helpers/testing.h"
#include "web/bridge/bridge.h"

namespace qubic::test {

class PageFiles : public ::testing::Test {
 protected:
  // As the browser gets it.
  Catalogue carried() const {
    return Catalogue::from_json(Json::parse(page.html("{{catalogue}}")));
  }

  Json ask(const Json& request) const {
    return Json::parse(Bridge(carried()).answer(request.dump()));
  }

  void expect_played_alike(const Rules& rules, const std::string& in_page,
                           const std::string& in_program) const {
    const Game game(rules);
    const Position position = game.play({}, game.legal_moves({})[0]);
    const auto logits = [&](const ModelSource& models, const std::string& text) {
      Spec spec(text);
      const Evaluation evaluation =
          make_line_network(game, models.get(rules, ModelChoice::read(spec)))->evaluate(position);
      std::vector<float> all{evaluation.chances.win};
      for (const Move move : game.legal_moves(position)) all.push_back(evaluation.logits[move]);
      return all;
    };
    EXPECT_EQ(logits(carried().model_source(), in_page),
              logits(model_files(source_file("models")), in_program))
        << rules.name();
  }

  PageFile page{source_file("models")};
  Rules tic_tac_toe = Rules::parse("tic-tac-toe");
};

TEST_F(PageFiles, OpenWithQubicAndPlayEveryBoardExactlyAsTheProgramDoes) {
  page.add_shipped_games();
  const Catalogue catalogue = carried();
  EXPECT_EQ(catalogue.games[0], Rules());
  EXPECT_EQ(catalogue.games.size() + catalogue.general.size(),
            files_in(source_file("models"), ".h5").size());
  std::vector<Rules> boards = catalogue.games;
  for (const char* name : {"grid:6x6,line=4,gravity", "grid:5x5,wild", "grid:5x5,misere"})
    boards.push_back(Rules::parse(name));
  for (const Rules& rules : boards) expect_played_alike(rules, "model", "model");
}

TEST_F(PageFiles, KeepTheWeightsForGravityOfAModelThatIsTransferredToIt) {
  const Rules rules = Rules::parse("connect-four");
  const Scratch scratch;
  const std::string spec = "model:transfer=on,file=" +
                           scratch.write("flat.h5", encode_model(Model::untrained({}, {}, 1)));
  page.add_opponent(rules, spec);
  expect_played_alike(rules, carried().opponents[0].spec, spec);
}

TEST_F(PageFiles, HoldAModelOnceAndNoneOfItsPath) {
  const std::string file = source_file("models/tic-tac-toe.h5");
  page.add_opponent(tic_tac_toe, "model:sims=3,file=" + file);
  page.add_opponent(tic_tac_toe, "model:name=<b>,file=" + file);
  EXPECT_EQ(carried().models.size(), 1);
  EXPECT_EQ(carried().opponents[0].spec, "model:file=0,sims=3");
  EXPECT_EQ(carried().opponents[0].name, "model (tic-tac-toe.h5), sims=3");
  EXPECT_EQ(carried().opponents[1].name, "<b>");
  EXPECT_THAT(page.html("{{catalogue}}"), AllOf(Not(HasSubstr("models/")), Not(HasSubstr("<"))));
}

TEST_F(PageFiles, TellTheGeneralModelFromOnesOwnWithoutASecondCopyOfIt) {
  const Rules rules = Rules::parse("grid:6x6,line=4");
  const Scratch scratch;
  const std::string own =
      "model:file=" + scratch.write("own.h5", encode_model(Model::untrained(rules, {}, 1)));
  page.add_opponent(rules, own);
  page.add_opponent(rules, "model");
  EXPECT_EQ(carried().models.size(), 1);
  expect_played_alike(rules, carried().opponents[0].spec, own);
  expect_played_alike(rules, carried().opponents[1].spec, "model");
  expect_played_alike(rules, "model", own);
}

TEST_F(PageFiles, CoachWithTheGeneralModelIfItComesFirst) {
  const Rules rules = Rules::parse("grid:6x6,line=4");
  const Scratch scratch;
  const std::string own =
      "model:file=" + scratch.write("own.h5", encode_model(Model::untrained(rules, {}, 1)));
  for (const std::string& spec : std::vector<std::string>{"threat", "model", own})
    page.add_opponent(rules, spec);
  expect_played_alike(rules, "model", "model");
  expect_played_alike(rules, carried().opponents[2].spec, own);
}

TEST_F(PageFiles, LetALinkNameOnlyTheirOwnPlayers) {
  page.add_opponent(tic_tac_toe, "threat");
  const auto reply_of = [&](const char* player) {
    return ask({{"topic", "match"},
                {"action", "reply"},
                {"game", "tic-tac-toe"},
                {"history", "11 22 12"},
                {"players", {{"x", "human"}, {"o", player}}},
                {"seconds", Json::array()},
                {"seed", 1}});
  };
  EXPECT_EQ(reply_of("agent1")["answer"]["view"]["steps"][3]["name"], "13");
  for (const char* player : {"agent2", "9", "threat", "model:sims=999999999"})
    EXPECT_THAT(reply_of(player).value("error", ""), HasSubstr("has no player"));
}

TEST_F(PageFiles, ValueEveryMoveAfterAShortSearch) {
  page.add_game(Rules::parse("connect-four"));
  const auto valued_moves = [&](bool every_move) {
    const Json reply = ask({{"topic", "analyze"},
                            {"game", "connect-four"},
                            {"history", "44"},
                            {"simulations", 2},
                            {"nodes", 0},
                            {"every_move", every_move}});
    return std::ranges::count_if(reply["answer"]["moves"],
                                 [](const Json& move) { return !move["chances"].is_null(); });
  };
  EXPECT_LT(valued_moves(false), 7);
  EXPECT_EQ(valued_moves(true), 7);
}

TEST(WebCommand, RefusesWhatAPageCannotCarryAndWritesNothing) {
  const Scratch scratch;
  const Words web{"web", "--out", scratch / "play.html"};
  expect_bad_input(run_qubic(web + Words{"--agent", "ugi:command=true"}), "an outside engine");
  expect_bad_input(run_qubic(web + Words{"--agent", "model:threads=2"}), "one thread");
  expect_bad_input(run_qubic(web + Words{"--agent", "model:file=missing"}), "missing");
  expect_bad_input(run_qubic({"web", "--out", scratch / "model.h5"}), "must end in .html");
  expect_bad_input(run_qubic({"report", source_file("tests/data/formats/run-1"), "--boards"}),
                   "one tournament's directory");
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

namespace {

void install_without_page(const Scratch& scratch) {
  scratch.write("bin/.keep", "");
  std::filesystem::copy(qubic_command({}).back(), scratch / "bin/qubic");
  for (const Path& file : general_models_in("share/qubic/models"))
    scratch.write(file.string(), encode_model(Model::untrained({}, {}, 1)));
}

}  // namespace

TEST(WebCommand, SaysWhatToInstallWhereThePageWasNotBuilt) {
  const Scratch scratch;
  install_without_page(scratch);
  const Finished finished =
      Process({scratch / "bin/qubic", "web", "--agent", "random", "--out", scratch / "a.html"})
          .wait();
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("Put micromamba, mamba or conda on PATH"));
}

TEST(WebCommand, ReplacesOnlyAPageThatItWrote) {
  const Scratch scratch;
  install_without_page(scratch);
  scratch.write("share/qubic/web/page.html", contents(source_file("web/page/index.html")));
  const auto write_page = [&](const std::string& file) {
    return Process({scratch / "bin/qubic", "web", "--agent", "random", "--out", file}).wait();
  };
  for (int time = 0; time < 2; ++time) EXPECT_EQ(write_page(scratch / "play.html").err, "");
  expect_bad_input(write_page(scratch.write("index.html", "<h1>Mine</h1>")), "index.html");
  EXPECT_EQ(contents(scratch / "index.html"), "<h1>Mine</h1>");
}

}  // namespace qubic::test
