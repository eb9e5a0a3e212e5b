#include <csignal>

#include "tests/helpers/browser.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Words recorded_match(const std::string& out, int games) {
  return {"tournament",
          "--agent",
          "rollout:sims=30",
          "--agent",
          "threat",
          "--agent",
          "random",
          "--openings",
          "random:2",
          "--games",
          std::to_string(games),
          "--out",
          out,
          "--json"};
}

// The logged games without their times, in the order of their numbers.
std::map<int, Json> logged_games(const std::string& out) {
  std::map<int, Json> games;
  const std::string log = contents(out + "/games.jsonl");
  for (const std::string_view line : words(log, "\n")) {
    Json game = parse_json_object(line);
    game.erase("nanoseconds");
    EXPECT_TRUE(games.emplace(game["number"], game).second);
  }
  return games;
}

std::uintmax_t log_size(const std::string& out) {
  std::error_code absent;
  const std::uintmax_t size = std::filesystem::file_size(out + "/games.jsonl", absent);
  return absent ? 0 : size;
}

}  // namespace

TEST(TournamentRecords, KilledAndResumedEqualsUninterrupted) {
  const Scratch scratch;
  const Json whole =
      run_qubic(recorded_match(scratch / "whole", 100) + Words{"--threads", "1"}).json();
  const Words command = recorded_match(scratch / "cut", 100) + Words{"--threads", "3"};
  for (const int signal : {SIGKILL, SIGINT, SIGKILL}) {
    const std::uintmax_t before = log_size(scratch / "cut");
    Process process(qubic_command(command));
    wait_until([&] { return log_size(scratch / "cut") > before + 1000; });
    process.send_signal(signal);
    process.wait();
  }
  scratch.write("cut/games.jsonl", contents(scratch / "cut/games.jsonl") + R"({"number":29)");
  EXPECT_EQ(run_qubic(command).json()["matches"], whole["matches"]);
  EXPECT_EQ(logged_games(scratch / "cut"), logged_games(scratch / "whole"));
}

TEST(TournamentRecords, CtrlCStopsALongMoveAndKeepsFinishedGames) {
  const Scratch scratch;
  // The first opening is won at once. The second would be searched for a day.
  const std::string openings = scratch.write("openings", "111 211 112 212 113 213\n112\n");
  Process process(qubic_command({"tournament", "--agent", "solver:seconds=80000", "--agent",
                                 "solver:seconds=80000", "--openings", openings, "--threads", "1",
                                 "--out", scratch / "out"}));
  wait_until([&] {
    return log_size(scratch / "out") > 0 &&
           std::ranges::count(contents(scratch / "out/games.jsonl"), '\n') == 2;
  });
  process.send_signal(SIGINT);
  const Finished finished = process.wait();
  EXPECT_EQ(finished.status, 130);
  EXPECT_THAT(finished.out, HasSubstr("Unfinished: these are the results of 2 games"));
  EXPECT_EQ(parse_json_object(contents(scratch / "out/results.json"))["matches"][0]["games"], 2);
}

TEST(TournamentRecords, OnlyMoreGamesMayBeAskedOfThem) {
  const Scratch scratch;
  run_qubic(recorded_match(scratch / "out", 2)).json();
  expect_bad_input(run_qubic(recorded_match(scratch / "out", 2) + Words{"--seed", "2"}),
                   "'seed' is 1");
  expect_bad_input(run_qubic(recorded_match(scratch.path(), 2)), "holds no tournament");
  EXPECT_EQ(run_qubic(recorded_match(scratch / "out", 4)).json()["matches"],
            run_qubic(recorded_match(scratch / "new", 4)).json()["matches"]);
}

TEST(TournamentRecords, VersionOneIsReplayedReportedAndResumed) {
  const Scratch scratch;
  std::filesystem::copy(source_file("tests/data/formats/tournament-1"), scratch / "out");
  EXPECT_THAT(run_qubic({"replay", scratch / "out", "--number", "2", "--delay", "0"}).out,
              AllOf(HasSubstr("X (threat) against O (rollout"), HasSubstr("WINNER")));
  EXPECT_EQ(run_qubic({"report", scratch / "out"}).status, 0);
  EXPECT_THAT(contents(scratch / "out/report.html"), HasSubstr("6 games."));
  EXPECT_EQ(run_qubic(recorded_match(scratch / "out", 4)).json()["matches"][2]["games"], 4);
}

TEST(TournamentRecords, ThoseThatOnlyDescribeTheirLimitResumeUnderItAndNoOther) {
  const Scratch scratch;
  for (const auto& [kind, flags] : std::map<std::string, Words>{
           {"clock", {"--agent", "rollout", "--sprt", "0,50", "--clock", "10+0.5"}},
           {"movetime", {"--agent", "heuristic", "--movetime", "12.3456789"}},
           {"sims", {"--agent", "rollout", "--sims", "20"}}}) {
    std::filesystem::copy(source_file("tests/data/formats/tournament-1-" + kind), scratch / kind);
    Words command = Words{"tournament", "--game", "tic-tac-toe",  "--games", "4",
                          "--json",     "--out",  scratch / kind, "--agent", "threat"} +
                    flags;
    const std::string limit = std::exchange(command.back(), "7");
    expect_bad_input(run_qubic(command), "cannot become \"7 ");
    expect_bad_input(run_qubic(command), "start another with --out");
    command.back() = limit;
    EXPECT_EQ(run_qubic(command).json()["matches"][0]["games"], 4);
    EXPECT_TRUE(
        parse_json_object(contents(scratch / kind + "/tournament.json"))["limits"].contains(kind));
  }
}

TEST(TournamentCommand, WarnsOfRepeatedGamesAndNamesBothAgents) {
  const Finished finished =
      run_qubic({"tournament", "--game", "cube3", "--agent", "model:name=one", "--agent",
                 "model:name=two", "--games", "40", "--openings", "none"});
  EXPECT_THAT(finished.err, HasSubstr("one against two ended after 2 of 40 games"));
  EXPECT_THAT(finished.out,
              ::testing::ContainsRegex("one +two +\\+0 +-[0-9]+ to \\+[0-9]+ +50.0%"));
}

TEST(TournamentCommand, TheSequentialTestStopsAtTheSamePairOnAnyThreads) {
  const Words command{"tournament", "--agent", "threat", "--agent",  "random",
                      "--sprt",     "0,50",    "--json", "--threads"};
  const Json results = run_qubic(command + Words{"1"}).json();
  EXPECT_EQ(results["sprt"]["result"], "H1");
  EXPECT_EQ(results["matches"][0]["games"], 46);
  EXPECT_EQ(run_qubic(command + Words{"4"}).json()["matches"], results["matches"]);
}

TEST(TournamentCommand, ConfigsAndRunsEnterAgents) {
  const Scratch scratch;
  for (const char* name : {"ladder", "gauntlet", "sprt"}) {
    EXPECT_EQ(run_qubic({"tournament", name, "--games", "1", "--sims", "5"}).status, 0) << name;
  }
  const Json results = run_qubic({"tournament", "--agent", "random", "--run",
                                  source_file("tests/data/formats/run-1"), "--gauntlet", "--games",
                                  "2", "--sims", "1", "--json"})
                           .json();
  EXPECT_EQ(results["matches"].size(), 2);
  EXPECT_EQ(results["agents"][2]["name"], "run-1@2");
  expect_bad_input(run_qubic({"tournament", scratch.write("t.toml", "\ngaems = 3")}),
                   "t.toml:2: gaems: unknown key");
}

TEST(Reports, LoadInABrowserWithNoErrorsAndKeepNamesAsText) {
  const Scratch scratch;
  const std::string name = "<b>\"=1+1,";
  run_qubic({"tournament", "--agent", "random:name='" + name + "'", "--agent",
             "heuristic:name==1+1", "--out", scratch / "out", "--json"})
      .json();
  EXPECT_THAT(contents(scratch / "out/results.csv"), HasSubstr("\n\"<b>\"\"=1+1,\",'=1+1,100,"));
  if (!find_browser()) GTEST_SKIP() << "the rest needs Chromium";
  const LoadedPage tournament = load_in_browser(scratch / "out/report.html");
  EXPECT_EQ(tournament.complaints, "");
  EXPECT_THAT(tournament.dom,
              AllOf(HasSubstr("&lt;b&gt;\"=1+1,"), Not(HasSubstr("<b>")), HasSubstr("Crosstable")));

  const std::string run = source_file("tests/data/formats/run-1");
  std::filesystem::copy(run, scratch / name, std::filesystem::copy_options::recursive);
  run_qubic({"report", run, scratch / name, "--out", scratch / "runs.html", "--json"}).json();
  const LoadedPage runs = load_in_browser(scratch / "runs.html");
  EXPECT_EQ(runs.complaints, "");
  EXPECT_THAT(runs.dom,
              AllOf(HasSubstr("Policy loss, held out"), HasSubstr("&lt;b&gt;\"=1+1,</text>")));

  // The page's policy turns any request into a complaint, as this one shows.
  const std::string with_request = contents(scratch / "runs.html") + "<img src=\"chart.png\">";
  EXPECT_THAT(load_in_browser(scratch.write("control.html", with_request)).complaints,
              HasSubstr("chart.png"));
}

TEST(TournamentRecords, ALostLogReplacesNoResults) {
  const Scratch scratch;
  run_qubic(recorded_match(scratch / "out", 2)).json();
  const std::string page = contents(scratch / "out/report.html");
  for (const Words& command :
       {Words{"report", scratch / "out"}, recorded_match(scratch / "out", 2)}) {
    scratch.write("out/games.jsonl", "");
    expect_bad_input(run_qubic(command), "it has 0 games, but results.json counts 6");
    std::filesystem::remove(scratch / "out/games.jsonl");
    expect_bad_input(run_qubic(command), "games.jsonl: cannot read");
  }
  EXPECT_EQ(contents(scratch / "out/report.html"), page);
}

TEST(TournamentRecords, AChangeOfQubicsVersionIsNoted) {
  const Scratch scratch;
  std::filesystem::copy(source_file("tests/data/formats/tournament-1"), scratch / "out");
  EXPECT_THAT(run_qubic(recorded_match(scratch / "out", 4)).err,
              HasSubstr("version changed from 0.1.0"));
  EXPECT_THAT(contents(scratch / "out/report.html"), HasSubstr("Played by qubic 0.1.0, then"));
}

TEST(TournamentCommand, OneGameHasNoEloAndTwoAgentsNoRatings) {
  const Scratch scratch;
  const Words command{"tournament", "--agent", "threat", "--agent", "random", "--games"};
  EXPECT_THAT(run_qubic(command + Words{"1"}).out,
              ::testing::ContainsRegex("threat +random +- +- +- "));
  EXPECT_EQ(run_qubic(command + Words{"1", "--json"}).json()["matches"][0]["elo"], nullptr);
  run_qubic(command + Words{"4", "--json", "--out", scratch / "two"}).json();
  EXPECT_THAT(contents(scratch / "two/report.html"), Not(HasSubstr("Rating")));
  run_qubic(recorded_match(scratch / "three", 2)).json();
  EXPECT_THAT(contents(scratch / "three/report.html"), HasSubstr("so they differ from a match"));
}

TEST(TournamentCommand, AModelFileNamesTheGame) {
  const std::string model = "model:sims=5,file=" + source_file("models/cube3.h5").string();
  EXPECT_EQ(run_qubic({"analyze", "--agent", model, "--position", "1. 111 333", "--json"})
                .json()["position"],
            "x......../........./........o x");
  EXPECT_EQ(run_qubic({"tournament", "--agent", "random", "--agent", model, "--games", "2"}).status,
            0);
}

}  // namespace qubic::test
