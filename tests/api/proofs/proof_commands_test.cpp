#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Solve, ProvesQubicAndVerifyAcceptsTheCertificate) {
  const Scratch scratch;
  const Json solved =
      run_qubic({"solve", "--nodes", "1000000", "--certificate", scratch / "proof", "--json"})
          .json();
  EXPECT_EQ(solved["value"], "win");
  const Json verified = run_qubic({"verify", scratch / "proof", "--json"}).json();
  EXPECT_EQ(verified["winner"], "x");
  EXPECT_GT(verified["strategic_moves"], 100);
}

TEST(Solve, SaysUnknownAtItsTimeLimitAndWritesNothing) {
  const Scratch scratch;
  const Finished finished = run_qubic({"solve", "--game", "score-four", "--seconds", "0.05",
                                       "--certificate", scratch / "proof", "--json"});
  EXPECT_EQ(finished.status, 1);
  const Json result = Json::parse(finished.out);
  EXPECT_EQ(result["value"], "unknown");
  EXPECT_TRUE(result["move"].is_null());
  EXPECT_FALSE(std::filesystem::exists(scratch / "proof"));
}

TEST(Solve, NeverOverwritesAnotherKindOfFile) {
  const Scratch scratch;
  expect_bad_input(run_qubic({"solve", "--certificate", scratch.write("notes", "mine")}),
                   "not a certificate");
  expect_bad_input(run_qubic({"solve", "--certificate", scratch / "no/proof"}), "directory");
  EXPECT_EQ(contents(scratch / "notes"), "mine");
}

TEST(Verify, TellsADamagedFileFromAFalseClaim) {
  const Scratch scratch;
  const std::string header =
      "qubic-certificate 1\ngame tic-tac-toe\nposition .........\nwinner first\n";
  expect_bad_input(run_qubic({"verify", scratch.write("a", header + "99\nend\n")}),
                   "a:5: '99' is not a cell");
  const Finished false_claim = run_qubic({"verify", scratch.write("b", header + "22\n22\nend\n")});
  EXPECT_EQ(false_claim.status, 1);
  EXPECT_THAT(false_claim.err, HasSubstr("line 6: the move is illegal"));
}

TEST(AuditCommand, WritesAWinAsACertificateAndRefusesClocks) {
  const Scratch scratch;
  const Words audit{"audit", "--game", "tic-tac-pro", "--json", "--agent"};
  EXPECT_EQ(run_qubic(audit + Words{"solver", "--certificate", scratch / "proof"}).json()["proved"],
            true);
  EXPECT_EQ(run_qubic({"verify", scratch / "proof"}).status, 0);
  expect_bad_input(run_qubic(audit + Words{"model:movetime=5"}), "time limits");
}

TEST(AuditCommand, AuditsTheSideToMoveAndItsEscapesReplayInTheConsole) {
  const Words game{"--game", "tic-tac-toe", "--agent", "heuristic", "--seed", "3"};
  EXPECT_EQ(run_qubic(Words{"audit", "--position", ".x.ox....", "--goal", "draw", "--json"} + game)
                .json()["result"],
            "refuted");
  const Json escape = run_qubic(Words{"audit", "--as", "second", "--goal", "draw", "--json"} + game)
                          .json()["escapes"][0];
  std::string typed;
  for (std::size_t ply = 0; ply < escape.size(); ply += 2)
    typed += escape[ply].get<std::string>() + "\n";
  EXPECT_THAT(run_qubic(Words{"play", "--as", "x"} + game, typed).out, HasSubstr("WINNER X"));
}

TEST(GradeCommand, GradesWhatPositionsGenerates) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "hard.tsv", run_qubic({"positions", "--count", "3", "--seed", "1", "--nodes", "300"}).out);
  const Json grades = run_qubic({"grade", file, "--agent", "solver:nodes=2000", "--json"}).json();
  EXPECT_EQ(grades["positions"], 3);
  EXPECT_EQ(grades["correct"], 3);
  expect_bad_input(
      run_qubic({"grade", scratch.write("bad.tsv", "\nxo\t11\n"), "--agent", "threat"}),
      "bad.tsv:2:");
}

}  // namespace qubic::test
