#include "support/formats/hdf5.h"
#include "support/system/locks.h"
#include "tests/helpers/testing.h"

// Nothing of the user's is replaced, lost or given away.

namespace qubic::test {
namespace {

Words quick_tournament(const std::string& out) {
  return {"tournament", "--agent", "random", "--agent", "heuristic",
          "--games",    "2",       "--out",  out,       "--json"};
}

Words small_book(const std::string& out) {
  return {"book", "--game", "grid:4x3,line=3,gravity", "--out", out, "--json"};
}

std::string stored_run() { return source_file("tests/data/formats/run-1"); }

}  // namespace

TEST(UsersFiles, NoCommandReplacesAFileOfAnotherKind) {
  const Scratch scratch;
  const std::string mine = "<!doctype html><title>Mine</title>\n";
  for (const Words& command :
       std::vector<Words>{{"report", stored_run(), "--out"},
                          {"report", source_file("tests/data/formats/tournament-1"), "--out"},
                          {"solve", "--game", "cube3", "--certificate"},
                          {"solve", "--game", "cube3", "--checkpoint"},
                          {"audit", "--game", "cube3", "--agent", "threat", "--certificate"},
                          {"book", "--game", "cube3", "--out"},
                          {"tournament", "--agent", "random", "--agent", "random", "--log"}}) {
    const std::string file = scratch.write("mine.html", mine);
    EXPECT_EQ(run_qubic(command + Words{file}).status, 2) << command[0] << command.back();
    EXPECT_EQ(contents(file), mine);
  }
}

TEST(UsersFiles, AnExportLeavesATournamentsResultsAlone) {
  const Scratch scratch;
  run_qubic(quick_tournament(scratch / "match")).json();
  const std::string results = contents(scratch / "match/results.csv");
  const Words report{"report", stored_run(), "--out", scratch / "run.html", "--export"};
  EXPECT_EQ(run_qubic(report + Words{scratch / "match"}).status, 2);
  EXPECT_EQ(contents(scratch / "match/results.csv"), results);

  scratch.write("copy/results.csv", results);
  EXPECT_EQ(run_qubic(report + Words{scratch / "copy"}).status, 2);
  EXPECT_EQ(contents(scratch / "copy/results.csv"), results);
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(run_qubic(report + Words{scratch / "new"}).status, 0);
}

TEST(UsersFiles, ABookKeepsTheCommentsAddedToIt) {
  const Scratch scratch;
  const std::string file = scratch / "book.tsv";
  run_qubic(small_book(file)).json();
  std::string text = contents(file);
  text.insert(text.size() - 1, "  # Checked by hand.\n# To do: the rest.");
  overwrite(file, text);
  run_qubic(small_book(file)).json();
  EXPECT_THAT(contents(file),
              AllOf(HasSubstr("# Checked by hand."), HasSubstr("# To do: the rest.")));
}

TEST(UsersFiles, AFileThatAJobKeepsSavingIsRefusedToASecond) {
  const Scratch scratch;
  const std::string file = scratch / "work";
  const FileLock first_job(file, {});
  expect_bad_input(run_qubic(small_book(file)), "in use");
  expect_bad_input(run_qubic({"solve", "--game", "cube3", "--checkpoint", file}), "in use");
}

TEST(UsersFiles, ASolverWithLittleMemoryKeepsAllOfALargeCheckpoint) {
  const Scratch scratch;
  const std::string file = scratch / "proof.h5";
  const Words solve{"solve", "--game",       "score-four", "--guide",
                    "none",  "--checkpoint", file,         "--json"};
  const auto entries = [&] { return Hdf5Reader(contents(file)).rows("entries"); };
  run_qubic(solve + Words{"--nodes", "40000"}).json();
  const std::size_t before = entries();
  run_qubic(solve + Words{"--nodes", "10", "--memory", "1"}).json();
  EXPECT_GE(entries(), before);
}

TEST(UsersFiles, ARunKeepsTheCommentsInItsConfig) {
  const Scratch scratch;
  run_qubic({"train", source_file("tests/data/tiny.toml"), "--out", scratch / "run", "--set",
             "iterations=1", "--json"})
      .json();
  const std::string config = scratch / "run/config.toml";
  overwrite(config, "# For the talk.\n" + contents(config));
  run_qubic({"train", scratch / "run", "--set", "iterations=2", "--json"}).json();
  EXPECT_THAT(contents(config), AllOf(HasSubstr("# For the talk."), HasSubstr("iterations = 2")));
}

TEST(UsersFiles, ReportsShowNamesAndNeitherPathsNorCommandLines) {
  const Scratch scratch;
  const std::string model =
      scratch.write("private/best.h5", contents(source_file("models/cube3.h5")));
  const std::string engine =
      fmt::format("ugi:command={} ugi --agent random --seed 987654", qubic_command({})[0]);
  run_qubic({"tournament", "--game", "cube3", "--agent", "model:sims=1,file=" + model, "--agent",
             engine, "--games", "2", "--openings", scratch.write("private/starts.txt", "111"),
             "--out", scratch / "private/match", "--json"})
      .json();
  run_qubic({"train", "cube3", "--set", "iterations=1", "--set", "self_play.games=4", "--set",
             "start_from=" + model, "--set", "evaluation.games=2", "--set",
             "evaluation.closing_games=0", "--set", "evaluation.opponents=['" + engine + "']",
             "--out", scratch / "private/run", "--json"})
      .json();
  for (const char* report : {"private/match/report.html", "private/run/report.html"}) {
    EXPECT_THAT(contents(scratch / report),
                AllOf(HasSubstr("best.h5"), Not(HasSubstr("private")), Not(HasSubstr("987654")),
                      Not(HasSubstr("/bin/"))));
  }
}

}  // namespace qubic::test
