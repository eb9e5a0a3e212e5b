#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Commands, PerftPrintsItsCount) {
  EXPECT_EQ(run_qubic({"perft", "--depth", "2"}).out, "4032\n");
  EXPECT_EQ(run_qubic({"perft", "--depth=1", "--game", "tic-tac-toe", "--position", "x........",
                       "--json"})
                .json()["nodes"],
            8);
}

TEST(Commands, BadFlagsGetOneMessageAndStatusTwo) {
  expect_bad_input(run_qubic({"perfd"}), "did you mean 'perft'");
  expect_bad_input(run_qubic({"perft"}), "--depth is required");
  expect_bad_input(run_qubic({"perft", "--dep", "1"}), "did you mean '--depth'");
  expect_bad_input(run_qubic({"perft", "--depth", "-1"}), "from 0 to 256");
  expect_bad_input(run_qubic({"perft", "--depth", "1", "--depth", "2"}), "twice");
  expect_bad_input(run_qubic({"perft", "--depth", "1", "stray"}), "unexpected argument 'stray'");
  expect_bad_input(run_qubic({"tournament", "--agent", "random"}), "two agents");
}

TEST(Commands, TournamentJsonHasTheDocumentedFields) {
  const Json result = run_qubic({"tournament", "--agent", "threat", "--agent", "random:name=r",
                                 "--games", "10", "--json"})
                          .json();
  const Json& match = result["matches"][0];
  EXPECT_EQ(match["agents"], Json::array({"threat", "r"}));
  EXPECT_EQ(match["wins"], 10);
  EXPECT_EQ(match["distinct_games"], 10);
  EXPECT_EQ(match["score"], 1);
  EXPECT_LT(match["score_interval"][0], 1);
  EXPECT_EQ(match["as_second"], (Json{{"wins", 5}, {"draws", 0}, {"losses", 0}}));
  for (const char* key : {"moves", "mean_ms", "p95_ms", "max_ms"})
    EXPECT_GT(result["agents"][0][key], 0);
}

TEST(Inspect, SummarisesFilesAndPrintsAStoredGame) {
  const std::string run = source_file("tests/data/formats/run-1");
  const Json whole = run_qubic({"inspect", run, "--json"}).json();
  EXPECT_EQ(whole["shards"], 2);
  EXPECT_EQ(whole["training_now"], false);
  EXPECT_EQ(run_qubic({"inspect", run + "/models/000000.h5", "--json"}).json()["hash"],
            run_qubic({"inspect", run + "/games/000001.h5", "--json"}).json()["model_hash"]);

  const Json stored =
      run_qubic({"inspect", run, "--iteration", "2", "--number", "12", "--json"}).json();
  const Game game("qubic");
  EXPECT_EQ(format_position(game, after(game, stored["moves"].get<std::string>())),
            stored["position"].get<std::string>());
  expect_bad_input(run_qubic({"inspect", run, "--iteration", "2", "--number", "13"}),
                   "only 12 games");
}

TEST(Completion, BashOffersCommandsFlagsGamesAndConfigs) {
  const std::string script = run_qubic({"completion", "bash"}).out;
  const auto offers = [&](const std::string& line) {
    return Process({"bash"},
                   script + "COMP_WORDS=(" + line +
                       "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _qubic; echo ${COMPREPLY[@]}")
        .wait()
        .out;
  };
  EXPECT_EQ(offers("qubic t"), "train tournament\n");
  EXPECT_EQ(offers("qubic solve --ce"), "--certificate\n");
  EXPECT_EQ(offers("qubic play --game sc"), "score-four\n");
  EXPECT_EQ(offers("qubic train mi"), "misere\n");
}

}  // namespace qubic::test
