#include <csignal>

#include "support/formats/hdf5.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(SolveCommand, TakesAModelOrNoneAsItsGuide) {
  const Words solve{"solve", "--json", "--guide"};
  const Json guided =
      run_qubic(solve + Words{"model:file=" + source_file("models/cube3.h5").string()}).json();
  EXPECT_EQ(guided["game"], "cube3");
  EXPECT_EQ(guided["value"], "win");
  EXPECT_EQ(run_qubic(solve + Words{"none", "--game", "cube3"}).json()["value"], "win");
  for (const char* other : {"threat", "off", "runs/mine", "mine.h5", "mine.book"})
    expect_bad_input(run_qubic(solve + Words{other}), "--guide: expected none, model");
}

TEST(SolveCommand, SaysThatTheFirstPlayerCannotWinMisereQubic) {
  const Words solve{"solve", "--game", "grid:4x4x4,misere", "--nodes", "200"};
  EXPECT_THAT(run_qubic(solve).out, HasSubstr("win ruled out; proof of a draw 0%, loss 0%"));
  const Json result = run_qubic(solve + Words{"--json"}).json();
  EXPECT_EQ(result["value"], "unknown");
  EXPECT_EQ(result["ruled_out"], "win");
}

TEST(SolveCommand, RemembersWhatIsRuledOutWhenItsTableOverflows) {
  const Words solve{"solve", "--game", "grid:4x4x4,misere", "--nodes", "50000", "--memory", "1"};
  for (const char* mirrored : {"111 444", "222 333", "112 443"})
    EXPECT_EQ(run_qubic(solve + Words{"--json", "--position", mirrored}).json()["ruled_out"],
              "win");
}

TEST(ProofCheckpoint, SaysWhereItIsAfterAnInterrupt) {
  const Scratch scratch;
  const std::string file = scratch / "proof.h5";
  Process process(qubic_command({"solve", "--game", "score-four", "--checkpoint", file}));
  wait_until([&] { return std::filesystem::exists(file); });
  process.send_signal(SIGINT);
  EXPECT_THAT(process.wait().err, HasSubstr("saved in " + file));
}

TEST(ProofCheckpoint, KeepsTheMarksOnEveryPartOfALargeBoard) {
  const Scratch scratch;
  const Words solve{"solve",
                    "--game",
                    "gomoku",
                    "--position",
                    "h8 a1 i8 o1 j9 a15 j10 o15",
                    "--checkpoint",
                    scratch / "proof.h5",
                    "--json"};
  const Json proved = run_qubic(solve).json();
  EXPECT_EQ(proved["value"], "win");
  EXPECT_EQ(run_qubic(solve + Words{"--nodes", "1"}).json()["move"], proved["move"]);
}

TEST(ProofCheckpoint, LetsShortRunsAddUpToAProof) {
  const Scratch scratch;
  const Words solve{"solve", "--nodes", "5000", "--checkpoint", scratch / "proof.h5", "--json"};
  int runs = 1;
  while (run_qubic(solve).json()["value"] == "unknown" && runs < 12) ++runs;
  EXPECT_GT(runs, 1);
  const Json again = run_qubic(solve + Words{"--guide", "none"}).json();
  EXPECT_EQ(again["value"], "win");
  EXPECT_EQ(again["nodes"], 0);
}

TEST(ProofCheckpoint, HoldsTheWorkOfARunThatWasKilled) {
  const Scratch scratch;
  const std::string file = scratch / "proof.h5";
  const Words solve{"solve", "--game", "score-four", "--checkpoint", file};
  Process process(qubic_command(solve));
  wait_until([&] {
    return std::filesystem::exists(file) && Hdf5Reader(contents(file)).rows("entries") > 0;
  });
  process.send_signal(SIGKILL);
  EXPECT_EQ(process.wait().status, 128 + SIGKILL);
  const auto saved = [&] { return Hdf5Reader(contents(file)).rows("entries"); };
  const std::size_t before = saved();
  const Finished resumed = run_qubic(solve + Words{"--nodes", "1"});
  EXPECT_EQ(resumed.status, 0);
  EXPECT_THAT(resumed.err, HasSubstr("going on from"));
  EXPECT_GT(saved(), before * 95 / 100);
}

TEST(ProofCheckpoint, NeverReplacesAnotherFileOrAnotherGamesProof) {
  const Scratch scratch;
  const std::string proof = contents(source_file("tests/data/formats/proof-1.h5"));
  for (const auto& [content, reason] :
       std::map<std::string, std::string>{{"my notes", "HDF5"},
                                          {contents(source_file("models/qubic.h5")), "qubic-proof"},
                                          {proof, "this proof is of tic-tac-toe:wild"}}) {
    expect_bad_input(run_qubic({"solve", "--checkpoint", scratch.write("file", content)}), reason);
    EXPECT_EQ(contents(scratch / "file"), content);
  }
}

TEST(ProofCheckpoint, OpensVersion1) {
  const Scratch scratch;
  const std::string file =
      scratch.write("proof.h5", contents(source_file("tests/data/formats/proof-1.h5")));
  const Json result =
      run_qubic({"solve", "--game", "tic-tac-toe:wild", "--checkpoint", file, "--json"}).json();
  EXPECT_EQ(result["value"], "win");
  EXPECT_THAT(result["move"].get<std::string>(), HasSubstr("22"));
  EXPECT_EQ(result["nodes"], 0);
}

TEST(BookCommand, WritesABookThatAnAuditProvesAndNeverALargerOne) {
  const Scratch scratch;
  const Words game{"--game", "tic-tac-toe:wild", "--json"};
  const Words book = Words{"book", "--out", scratch / "book"} + game;
  const Json first = run_qubic(book + Words{"--seconds", "5"}).json();
  EXPECT_EQ(first["file"], scratch / "book");
  EXPECT_EQ(first["entries"], std::ranges::count(contents(scratch / "book"), '\t'));
  EXPECT_LE(run_qubic(book + Words{"--guide", "none"}).json()["entries"], first["entries"]);
  EXPECT_EQ(
      run_qubic(Words{"audit", "--agent", "book:file=" + scratch / "book"} + game).json()["proved"],
      true);
}

TEST(BookCommand, PrintsTheAuditThatProvesItsBook) {
  const Scratch scratch;
  const std::string file = scratch / "my.book";
  const Finished wrote = run_qubic({"book", "--game", "cube3", "--position", "111", "--out", file});
  const std::string start = "x......../........./......... o";
  EXPECT_THAT(wrote.out,
              HasSubstr(fmt::format(
                  "qubic audit --game cube3 --agent book:file={} --position '{}' --as second", file,
                  start)));
  EXPECT_EQ(run_qubic({"audit", "--game", "cube3", "--agent", "book:file=" + file, "--position",
                       start, "--as", "second", "--json"})
                .json()["proved"],
            true);
  expect_bad_input(run_qubic({"audit", "--agent", file}), "write book:file=" + file);
}

TEST(BookCommand, NeverReplacesABookForAnEarlierOrALaterStart) {
  const Scratch scratch;
  const Words book{"book", "--game", "tic-tac-toe:wild", "--out"};
  const Words later{"--position", "22x 11o"};
  for (const auto& [name, first, second] :
       {std::tuple{"early", Words(), later}, {"late", later, Words()}}) {
    ASSERT_EQ(run_qubic(book + Words{scratch / name} + first).status, 0);
    const std::string written = contents(scratch / name);
    EXPECT_EQ(run_qubic(book + Words{scratch / name} + second).status, 2) << written;
    EXPECT_EQ(contents(scratch / name), written);
    EXPECT_EQ(run_qubic(book + Words{scratch / name} + first).status, 0);
  }
}

TEST(BookCommand, ReplacesNoOtherFileAndWritesNothingForADraw) {
  const Scratch scratch;
  expect_bad_input(run_qubic({"book", "--out", scratch.write("notes", "mine")}), "is not a book");
  EXPECT_EQ(contents(scratch / "notes"), "mine");
  const Finished draw = run_qubic({"book", "--game", "tic-tac-toe", "--out", scratch / "book"});
  EXPECT_EQ(draw.status, 1);
  EXPECT_THAT(draw.err, HasSubstr("draw"));
  EXPECT_FALSE(std::filesystem::exists(scratch / "book"));
}

TEST(SolveCommand, OnSeveralThreadsGoesOnWorkingAfterAProofFromTheEmptyBoard) {
  const Scratch scratch;
  const Words solve{"solve", "--guide", "none", "--threads", "2", "--seconds", "120", "--json"};
  const std::string file = scratch / "proof.txt";
  run_qubic(solve + Words{"--game", "grid:4x4,line=3", "--certificate", file}).json();
  EXPECT_EQ(run_qubic({"verify", file}).status, 0);
  const Json result = run_qubic(solve + Words{"--game", "grid:4x4,misere", "--all-moves"}).json();
  for (const Json& move : result.at("moves")) EXPECT_EQ(move["value"], "draw");
}

}  // namespace qubic::test
