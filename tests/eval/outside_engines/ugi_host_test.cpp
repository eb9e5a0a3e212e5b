#include <csignal>
#include <thread>

#include "tests/helpers/testing.h"

namespace qubic::test {

using ::testing::ContainsRegex;

// Tournaments of tic-tac-toe against an engine in shell, which takes the first free cell and keeps
// all that it hears.
class UgiHost : public ::testing::Test {
 protected:
  // `cases` come before the engine's usual answers.
  std::string engine(const std::string& cases = "", const std::string& name = "engine.sh") const {
    return scratch.write_program(name, fmt::format(R"(#!/bin/sh
while read -r line; do
  echo "$line" >>{}
  case $line in
    {}
    ugi) echo ugiok ;;
    isready) echo readyok ;;
    position*) position=$line ;;
    go*) for cell in 11 12 13 21 22 23 31 32 33; do
           case $position in *$cell*) ;; *) echo bestmove $cell; break ;; esac
         done ;;
    quit) exit ;;
  esac
done </dev/stdin
)",
                                                   heard_file, cases.empty() ? "" : cases + " ;;"));
  }

  static Words match(const std::string& options, const Words& flags = {}, int games = 2) {
    return Words{"tournament",
                 "--game",
                 "tic-tac-toe",
                 "--threads",
                 "1",
                 "--games",
                 std::to_string(games),
                 "--openings",
                 std::ranges::count(flags, "--sprt") > 0 ? "balanced" : "none",
                 "--agent",
                 "threat",
                 "--agent",
                 "ugi:name=mine," + options} +
           flags;
  }

  std::string heard_in(const Words& command) const {
    scratch.write("heard", "");
    const Finished finished = run_qubic(command);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return contents(heard_file);
  }

  Scratch scratch;
  std::string heard_file = scratch.write("heard", "");
};

TEST_F(UgiHost, WaitsUntilReadyAndLetsTheEngineQuit) {
  const std::string heard = heard_in(
      match("command=" + engine("quit) sleep 0.2; echo saved >>" + heard_file + "; exit")));
  EXPECT_THAT(heard, ::testing::StartsWith("ugi\nisready\nuginewgame\nisready\nposition"));
  EXPECT_THAT(heard, Not(ContainsRegex("position[^\n]*\ngo")));
  EXPECT_THAT(heard, ::testing::EndsWith("quit\nsaved\n"));
}

TEST_F(UgiHost, AlwaysSendsALimitAboveZero) {
  const std::string command = "command=" + engine();
  EXPECT_THAT(heard_in(match(command)), HasSubstr("\ngo movetime 100\n"));
  EXPECT_THAT(heard_in(match("sims=0," + command)), HasSubstr("\ngo nodes 1\n"));
  EXPECT_THAT(heard_in(match(command, {"--clock", "tc=1:00"})),
              HasSubstr("\ngo p1time 60000 p2time 60000\n"));
  EXPECT_THAT(heard_in(match(command, {"--clock", "40/60+1"})),
              HasSubstr("p1inc 1000 p2inc 1000 movestogo 39\n"));
}

TEST_F(UgiHost, SetsOptionsOnlyAsTheyAreDeclared) {
  const std::string command =
      ",command=" +
      engine(
          "ugi) echo 'option name Seed type spin default 5 min 5 max 9'\n"
          "echo 'option name Hash Size type spin default 1 min 1 max 64'\n"
          "echo 'option name Style type combo default Calm var Calm var Very Wild'; echo ugiok");
  const std::string heard = heard_in(match("option.Hash Size=64,option.style=very wild" + command));
  EXPECT_THAT(
      heard,
      HasSubstr("setoption name Hash Size value 64\nsetoption name Style value Very Wild\n"));
  EXPECT_THAT(heard, ContainsRegex("Seed value [5-9]\n.*Seed value [5-9]\n"));
  expect_bad_input(run_qubic(match("option.Hash Size=65" + command)), "Hash Size");
  expect_bad_input(run_qubic(match("option.Hush=1" + command)), "unknown engine option 'hush'");
}

TEST_F(UgiHost, ARestartedEngineGetsItsSeedAgain) {
  const std::string command =
      engine("ugi) echo 'option name Seed type string'; echo ugiok ;; go*) exit 3");
  EXPECT_THAT(heard_in(match("command=" + command)),
              ContainsRegex("^ugi\n.*Seed value.*\nugi\n.*Seed value"));
}

TEST_F(UgiHost, AnEngineThatCannotStartIsAnErrorAndBlocksNoDirectory) {
  const Words flags{"--sprt", "0,50", "--out", scratch / "out"};
  const auto start = [&](const std::string& script) {
    return run_qubic(match("command=" + scratch.write_program("e", script), flags));
  };
  expect_bad_input(start("#!/bin/sh\necho no weights >&2; exit 7"), "exited with status 7");
  expect_bad_input(start("#!/bin/sh\necho no weights >&2; exit 7"), "no weights");
  expect_bad_input(start("#!/bin/sh\r\n"), "CRLF");
  expect_bad_input(start("echo ugiok"), "starts with #!");
  expect_bad_input(run_qubic(match("command=" + scratch.write("plain", ""))), "chmod +x");
  EXPECT_EQ(run_qubic(match("command=" + engine(), flags)).status, 0);
}

TEST_F(UgiHost, ForfeitsStandBesideTheScoreWithTheirCause) {
  const Words command = match("command=" + engine("go*) echo out of cheese >&2; kill -s SEGV $$"),
                              {"--sprt", "0,400", "--out", scratch / "out"}, 100);
  EXPECT_THAT(run_qubic(command).out,
              AllOf(ContainsRegex("100.0% \\([0-9]+ forfeits\\)"),
                    ContainsRegex("H1 accepted, with [0-9]+ of [0-9]+ games forfeited"),
                    HasSubstr("(number 1, 2, 3, 4, 5, ...): exited on signal 11"),
                    HasSubstr("last command was 'go movetime 100'"), HasSubstr("out of cheese")));
  const Json results = run_qubic(command + Words{"--json"}).json();
  EXPECT_EQ(results["agents"][1]["forfeit_reasons"].size(), 1);
  EXPECT_EQ(results["forfeited_games"][1]["number"], 2);
  EXPECT_THAT(contents(scratch / "out/report.html"),
              AllOf(HasSubstr("Forfeited games"), Not(HasSubstr("out of cheese")),
                    HasSubstr("Log-likelihood ratio")));
}

TEST_F(UgiHost, AForfeitEndsAConsoleGameAndNotTheProgram) {
  const Finished finished = run_qubic({"play", "--game", "tic-tac-toe", "--as", "x", "--agent",
                                       "ugi:command=" + engine("go*) exit 3")},
                                      "22\nn\n");
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out,
              AllOf(HasSubstr("forfeited: exited with status 3"), HasSubstr("WINNER X"),
                    HasSubstr("not ranked"), HasSubstr("Play again?")));
}

TEST_F(UgiHost, ALateMoveIsWarnedOfAndPastTheMarginForfeits) {
  const std::string command = "command=" + engine("go*) sleep 0.2; echo bestmove 11");
  EXPECT_THAT(run_qubic(match(command, {"--movetime", "10", "--margin", "60000"})).err,
              HasSubstr("mine overran its time"));
  EXPECT_THAT(run_qubic(match(command, {"--movetime", "10", "--margin", "20"})).out,
              HasSubstr("no bestmove within 0.03 s"));
}

TEST_F(UgiHost, TimeSpentGettingReadyIsNotCharged) {
  const Words command = match("command=" + engine("isready) sleep 0.4; echo readyok"),
                              {"--clock", "0.7", "--json"}, 1);
  EXPECT_EQ(run_qubic(command).json()["agents"][1]["forfeits"], 0);
}

TEST_F(UgiHost, TimeForWhichTheHostIsSuspendedIsNotCharged) {
  const std::string resumed = scratch / "resumed";
  const std::string waiting =
      engine("go*) until [ -e " + resumed + " ]; do sleep 0.01; done; echo bestmove 11");
  Process host(qubic_command({"tournament", "--game", "tic-tac-toe", "--games", "1", "--clock",
                              "1.5", "--openings", "none", "--json", "--agent",
                              "ugi:command=" + waiting, "--agent", "threat"}));
  wait_until([&] { return contents(heard_file).find("go p1time") != std::string::npos; });
  host.send_signal(SIGSTOP);
  std::this_thread::sleep_for(std::chrono::seconds(2));
  scratch.write("resumed", "");
  host.send_signal(SIGCONT);
  EXPECT_EQ(host.wait().json()["agents"][0]["moves"], 1);
}

TEST_F(UgiHost, TheLogHasBothDirectionsAndStderr) {
  heard_in(
      match("command=" + engine("ugi) echo hello >&2; echo ugiok"), {"--log", scratch / "log"}));
  EXPECT_THAT(contents(scratch / "log"),
              AllOf(HasSubstr("mine#1 > ugi\n"), HasSubstr("mine#1 < ugiok\n"),
                    HasSubstr("mine#1 ! hello\n")));
}

TEST_F(UgiHost, APathWithSpacesNeedsNoMoreThanOnePairOfQuotes) {
  const std::string path = engine("", "my engines/e.sh");
  for (const std::string& options :
       {"command='" + path + "'", "command=" + path + " --fast", "command=\"" + path + "\"",
        "cmd='" + path + "',timeout=5", "dir=" + scratch / "my engines,cmd=e.sh"})
    EXPECT_THAT(heard_in(match(options)), HasSubstr("go ")) << options;
}

TEST_F(UgiHost, AChangedEngineIsRefusedUnlessAllowedButItsOwnLogIsNoChange) {
  const std::string command = "command=sh " + engine() + " " + heard_file;
  const Words out{"--out", scratch / "out"};
  heard_in(match(command, out));
  heard_in(match(command, out, 4));
  engine("hello) :");
  expect_bad_input(run_qubic(match(command, out, 6)), "an engine has changed");
  EXPECT_EQ(run_qubic(match(command, out + Words{"--allow-changes"}, 6)).status, 0);
  EXPECT_THAT(contents(scratch / "out/report.html"),
              HasSubstr("After 4 games, an engine has changed"));
}

TEST(OutsideEngine, OurOwnKeepsToItsAgentsLimitOrToNoSearch) {
  const std::string agent =
      fmt::format("command='{}' ugi --agent model:sims=7", qubic_command({})[0]);
  const auto games_of = [](const std::string& spec) {
    return run_qubic({"tournament", "--game", "score-four", "--games", "6", "--openings",
                      "random:3", "--json", "--agent", spec, "--agent", "threat"})
        .json()["lengths"];
  };
  EXPECT_EQ(games_of("ugi:" + agent), games_of("model:sims=7"));
  EXPECT_EQ(games_of("ugi:sims=0," + agent), games_of("model:sims=0"));
}

TEST(OutsideEngine, TheExamplePlaysFromAnyOpening) {
  const Scratch scratch;
  const std::string openings = scratch.write(
      "openings",
      "111 112\nxo............../................/................/................ x 113\n");
  const Json results =
      run_qubic({"tournament", "--agent",
                 "ugi:command=" + source_file("examples/engine.sh").string(), "--agent", "random",
                 "--games", "4", "--openings", openings, "--json"})
          .json();
  EXPECT_EQ(results["agents"][0]["forfeits"], 0);
}

}  // namespace qubic::test
