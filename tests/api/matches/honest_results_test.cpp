#include "mcts/inference/line_network.h"
#include "mcts/model_files/model_file.h"
#include "mcts/search/policy.h"
#include "tests/helpers/testing.h"

// A result claims no more than was seen.

namespace qubic::test {
namespace {

Words deterministic_match(const Words& more) {
  return Words{"tournament",   "--game",  "connect-four", "--agent",
               "model:sims=2", "--agent", "model:sims=0"} +
         more;
}

}  // namespace

TEST(Evidence, TournamentsVaryTheirOpeningsUnlessToldNotTo) {
  const Words match = deterministic_match({"--games", "20"});
  EXPECT_THAT(run_qubic(match).out, HasSubstr("Openings: balanced"));
  EXPECT_EQ(run_qubic(match + Words{"--json"}).json()["matches"][0]["distinct_games"], 20);
  EXPECT_THAT(
      run_qubic({"tournament", "--game", "cube3", "--agent", "threat", "--agent", "random"}).out,
      HasSubstr("Openings: random:"));
}

TEST(Evidence, AMatchThatCanOnlyRepeatItselfEndsUndecidedAndSaysWhy) {
  const Finished finished =
      run_qubic(deterministic_match({"--openings", "none", "--sprt", "0,10", "--json"}));
  const Json match = finished.json()["matches"][0];
  EXPECT_EQ(match["games"], 2);
  EXPECT_EQ(match["ran_out_of_new_games"], true);
  EXPECT_LT(match["elo_interval"][0], 0);
  EXPECT_THAT(finished.out, Not(HasSubstr("H1")));
  EXPECT_THAT(finished.err, HasSubstr("both agents are deterministic"));
}

TEST(Evidence, RepeatedOpeningsNarrowNoIntervalAndMoveNoRating) {
  const Scratch scratch;
  const auto play = [&](const std::string& openings) {
    return run_qubic(
               deterministic_match({"--openings", scratch.write("openings", openings), "--json"}))
        .json();
  };
  const Json once = play("1\n2\n");
  const Json often = play("1\n1\n7\n2\n1\n6\n");
  EXPECT_EQ(often["matches"][0]["repeated_pairs"], 4);
  EXPECT_EQ(often["matches"][0]["elo_interval"], once["matches"][0]["elo_interval"]);
  EXPECT_EQ(often["agents"][0]["rating_interval"], once["agents"][0]["rating_interval"]);
}

TEST(Evidence, AgentsThatPlayByChanceHaveEveryGameCounted) {
  const Json match =
      run_qubic({"tournament", "--game", "tic-tac-toe", "--agent", "heuristic", "--agent",
                 "heuristic", "--openings", "none", "--games", "400", "--json"})
          .json()["matches"][0];
  EXPECT_LT(match["distinct_games"], 400);
  EXPECT_EQ(match["games"], 400);
  EXPECT_EQ(match["repeated_pairs"], 0);
}

TEST(Evidence, AStoredTournamentKeepsItsOwnOpenings) {
  const Scratch scratch;
  const Words match{"tournament", "--agent", "random",        "--agent",
                    "heuristic",  "--out",   scratch / "out", "--json"};
  run_qubic(match + Words{"--openings", "none", "--games", "4"}).json();
  const Json longer = run_qubic(match + Words{"--games", "8"}).json();
  EXPECT_EQ(Json::parse(contents(scratch / "out/tournament.json"))["openings"], "none");
  EXPECT_EQ(longer["matches"][0]["games"], 8);
}

TEST(Evidence, APositionThatIsGradedTwiceNarrowsNoInterval) {
  const Scratch scratch;
  const auto interval = [&](const std::string& rows) {
    return run_qubic({"grade", scratch.write("rows", rows), "--game", "tic-tac-toe", "--agent",
                      "model", "--json"})
        .json()
        .at("accuracy_interval");
  };
  EXPECT_EQ(interval("11\n11\n11\n11\n"), interval("11\n"));
}

TEST(Evidence, AnalysisShowsTheNetworksOwnPolicy) {
  const Game game("connect-four");
  const Model model = load_model(source_file("models/connect-four.h5"));
  const PerMove<float> policy =
      softmax(make_line_network(game, model)->evaluate({}).logits, game.legal_moves({}));
  const Json best =
      run_qubic({"analyze", "--game", "connect-four", "--nodes", "1", "--json"}).json()["moves"][0];
  EXPECT_NEAR(best["prior"].get<double>(),
              policy[parse_move(game, {}, best["move"].get<std::string>())], 1e-3);
}

TEST(Evidence, ACommandThatWritesNoCertificateGivesItsAnswerAndFails) {
  const Scratch scratch;
  for (const auto& [words, answer] : std::map<Words, std::string>{
           {{"solve", "--game", "tic-tac-toe"}, "draw"},
           {{"solve", "--game", "score-four", "--nodes", "10"}, "unknown"},
           {{"audit", "--game", "tic-tac-toe", "--agent", "threat"}, "escape"}}) {
    const Finished finished =
        run_qubic(words + Words{"--certificate", scratch / "proof.txt", "--json"});
    EXPECT_EQ(finished.status, 1) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr(answer));
    EXPECT_THAT(finished.err, HasSubstr("no certificate was written"));
    EXPECT_FALSE(std::filesystem::exists(scratch / "proof.txt"));
  }
}

}  // namespace qubic::test
