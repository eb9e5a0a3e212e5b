#include "tests/helpers/testing.h"

namespace qubic::test {

class GomocupHost : public ::testing::Test {
 protected:
  // It fills the top row and then the next, skipping what is taken. `cases` come before its own.
  std::string engine(const std::string& cases = "") const {
    return scratch.write_program("pbrain-rows",
                                 fmt::format(R"sh(#!/bin/sh
move() {{
  n=0
  while case $taken in *" $((n % 15)),$((n / 15)) "*) true ;; *) false ;; esac; do n=$((n + 1)); done
  taken="$taken $((n % 15)),$((n / 15)) "
  echo "MESSAGE 1,2 looks good"
  echo "$((n % 15)),$((n / 15))"
}}
while read -r line; do
  echo "$line" >>{}
  case $line in
    {}
    START* | RESTART) taken=; echo OK ;;
    BEGIN | DONE) move ;;
    TURN*) taken="$taken ${{line#TURN }} "; move ;;
    [0-9]*) taken="$taken ${{line%,*}} " ;;
    END) exit ;;
  esac
done
)sh",
                                             heard_file, cases.empty() ? "" : cases + " ;;"));
  }

  Finished match(const std::string& command, const Words& flags = {}) const {
    return run_qubic(Words{"tournament", "--game", "gomoku", "--threads", "1", "--games", "2",
                           "--json", "--openings", openings, "--agent",
                           "gomocup:timeout=5,command=" + command, "--agent", "heuristic"} +
                     flags);
  }

  void expect_forfeits(const std::string& cases, const std::string& reason) const {
    const Json results = match(engine(cases), {"--movetime", "20", "--margin", "500"}).json();
    EXPECT_EQ(results["agents"][0]["forfeits"], 2) << cases;
    EXPECT_THAT(results["forfeited_games"].dump(), HasSubstr(reason));
  }

  std::string heard() const { return contents(heard_file); }

  Scratch scratch;
  std::string heard_file = scratch.write("heard", "");
  std::string openings = scratch.write("openings", "h8 c9 i9\n");
};

TEST_F(GomocupHost, SendsTheOpeningAsABoardAndThenOnlyMoves) {
  EXPECT_EQ(match(engine(), {"--movetime", "250"}).json()["agents"][0]["forfeits"], 0);
  EXPECT_THAT(heard(),
              AllOf(::testing::StartsWith(
                        "START 15\nINFO rule 0\nINFO timeout_match 0\nINFO timeout_turn 250\n"),
                    HasSubstr("BOARD\n7,7,2\n2,8,1\n8,8,2\nDONE\nINFO time_left 2147483647\nTURN "),
                    HasSubstr("\nRESTART\n"), ::testing::EndsWith("END\n")));
}

TEST_F(GomocupHost, BeginsOnAnEmptyBoardAndTellsTheClock) {
  openings = "none";
  EXPECT_EQ(match(engine(), {"--clock", "60"}).json()["agents"][0]["forfeits"], 0);
  EXPECT_THAT(
      heard(),
      HasSubstr("timeout_match 60000\nINFO timeout_turn 60000\nINFO time_left 60000\nBEGIN\n"));
}

TEST_F(GomocupHost, PlaysEnginesThatLackRestartOrSuggestOrEndLinesOddly) {
  for (const char* cases :
       {"RESTART) echo UNKNOWN command", R"(START*) printf 'OK\r')",
        "DONE) echo SUGGEST 14,0 ;; PLAY*) taken=' 7,7 2,8 8,8 14,0 '; echo ${line#PLAY }"})
    EXPECT_EQ(match(engine(cases)).json()["agents"][0]["forfeits"], 0) << cases;
}

TEST_F(GomocupHost, AFaultForfeitsWithItsReason) {
  expect_forfeits("DONE) exit 3", "exited with status 3");
  expect_forfeits("DONE) :", "lost on time");
  expect_forfeits("DONE) echo 7,7", "it is taken");
  expect_forfeits("DONE) echo 15,0", "illegal move '15,0'");
  expect_forfeits("DONE) echo ERROR out of memory", "out of memory");
}

TEST_F(GomocupHost, WhatCannotBePlayedIsRefusedBeforeAnyGame) {
  expect_bad_input(match(engine("START*) echo ERROR only 20")), "'START 15' with 'ERROR only 20'");
  expect_bad_input(match(engine(), {"--sims", "10"}), "cannot count simulations");
  expect_bad_input(
      run_qubic({"tournament", "--agent", "random", "--agent", "gomocup:command=" + engine()}),
      "five in a row");
}

TEST_F(GomocupHost, OurOwnEnginePlaysAsItDoesInProcess) {
  const auto lengths = [&](const std::string& spec) {
    return run_qubic({"tournament", "--game", "gomoku", "--games", "2", "--openings", openings,
                      "--json", "--agent", spec, "--agent", "model:sims=0"})
        .json()["lengths"];
  };
  EXPECT_EQ(lengths(fmt::format("gomocup:movetime=600000,command='{}' gomocup --agent model:sims=0",
                                qubic_command({})[0])),
            lengths("model:sims=0"));
}

TEST_F(GomocupHost, ASavedGameOrAPageCannotStartOne) {
  const std::string spec = "gomocup:command=" + engine();
  const std::string saved = scratch / "game.toml";
  run_qubic({"play", "--game", "gomoku", "--as", "x", "--agent", spec},
            "h8\nsave " + saved + "\nq\n");
  scratch.write("heard", "");
  expect_bad_input(run_qubic({"play", "--load", saved}), "may not start a program");
  expect_bad_input(
      run_qubic({"web", "--game", "gomoku", "--agent", spec, "--out", scratch / "a.html"}),
      "outside engine");
  EXPECT_EQ(heard(), "");
}

}  // namespace qubic::test
