#include <csignal>
#include <fstream>

#include "support/system/command_line.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

class FaultyEngine : public ::testing::Test {
 protected:
  Words tournament(const std::string& fault, const std::string& timeout) const {
    return {"tournament",
            "--games",
            "2",
            "--threads",
            "1",
            "--json",
            "--out",
            scratch / "out",
            "--agent",
            "random",
            "--agent",
            fmt::format("ugi:timeout={},command=sh '{}' {} '{}'", timeout,
                        source_file("tests/data/faulty-engine.sh").string(), fault, pids)};
  }

  std::size_t processes_started() const { return words(contents(pids)).size(); }

  // An orphan that nobody has reaped yet is dead too.
  bool all_dead() const {
    const std::string numbers = contents(pids);
    return std::ranges::all_of(words(numbers), [](std::string_view pid) {
      std::string status;
      std::getline(std::ifstream(fmt::format("/proc/{}/stat", pid)), status);
      return status.empty() || status.find(") Z ") != std::string::npos;
    });
  }

  void expect_forfeits(const Words& command, const std::string& reason) {
    std::filesystem::remove_all(scratch / "out");
    scratch.write("pids", "");
    const Json results = run_qubic(command).json();
    EXPECT_EQ(results["matches"][0]["wins"], 2);
    EXPECT_EQ(results["agents"][1]["forfeits"], 2);
    EXPECT_THAT(contents(scratch / "out/games.jsonl"), HasSubstr(reason));
    EXPECT_EQ(processes_started(), 4) << "it is restarted for the second game";
    wait_until([&] { return all_dead(); });
  }

  Scratch scratch;
  std::string pids = scratch.write("pids", "");
};

TEST_F(FaultyEngine, ForfeitsWithTheReasonAndIsRestarted) {
  expect_forfeits(tournament("crash", "30"), "exited");
  expect_forfeits(tournament("flood", "30"), "flooded");
  expect_forfeits(tournament("long-line", "30"), "flooded");
  expect_forfeits(tournament("illegal", "30"), "illegal move '999'");
}

TEST_F(FaultyEngine, OneThatNeverShakesHandsIsAnError) {
  expect_bad_input(run_qubic(tournament("mute", "0.5")), "no ugiok");
  wait_until([&] { return all_dead(); });
}

TEST_F(FaultyEngine, StallsUnderNoKindOfLimit) {
  expect_forfeits(tournament("stall", "0.5"), "stalled");
  expect_forfeits(tournament("stall", "0.5") + Words{"--sims", "10"}, "stalled");
  expect_forfeits(tournament("stall", "1000") + Words{"--movetime", "1"}, "no bestmove");
  expect_forfeits(tournament("stall", "1000") + Words{"--clock", "0.05+0.01"}, "no bestmove");
}

TEST_F(FaultyEngine, NeverOutlivesTheReferee) {
  for (const int signal : {SIGINT, SIGKILL}) {
    scratch.write("pids", "");
    Process referee(qubic_command(tournament("stall", "1000")));
    wait_until([&] { return processes_started() == 2; });
    referee.send_signal(signal);
    EXPECT_EQ(referee.wait().status, 128 + signal);
    wait_until([&] { return all_dead(); });
  }
}

TEST(OutsideEngine, OurOwnPlaysAsItDoesInProcess) {
  const auto match = [](const std::string& spec) {
    return run_qubic({"tournament", "--game", "score-four", "--games", "8", "--openings",
                      "random:3", "--sims", "20", "--json", "--agent", spec, "--agent", "threat"})
        .json();
  };
  const Json outside =
      match(fmt::format("ugi:name=rollout,command='{}' ugi --agent rollout", qubic_command({})[0]));
  const Json inside = match("rollout");
  EXPECT_EQ(outside["matches"], inside["matches"]);
  EXPECT_EQ(outside["lengths"], inside["lengths"]);
}

TEST(OutsideEngine, OurOwnTakesItsGameFromItsModelFile) {
  EXPECT_THAT(run_qubic({"ugi", "--agent", "model:file=" + source_file("models/cube3.h5").string()},
                        "ugi\n")
                  .out,
              HasSubstr("default cube3"));
}

TEST(OutsideEngine, ItsCommandNeverReachesAShell) {
  EXPECT_THAT(split_command(R"(run 'a b' "c'd" e\ f $HOME;ls '')"),
              ElementsAre("run", "a b", "c'd", "e f", "$HOME;ls", ""));
  expect_bad_input(
      run_qubic({"tournament", "--agent", "random", "--agent", "ugi:command=no-such-engine"}),
      "not a program");
}

}  // namespace qubic::test
