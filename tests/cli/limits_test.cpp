#include "eval/agents/referee.h"
#include "support/present/progress_text.h"
#include "tests/helpers/terminal.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Finished run_within(int megabytes, const Words& arguments) {
  return Process(Words{"prlimit", fmt::format("--as={}", megabytes * kMegabyte)} +
                 qubic_command(arguments))
      .wait();
}

// A sanitizer reserves terabytes of address space.
#ifdef QUBIC_SANITIZED
constexpr bool kCanLimitMemory = false;
#else
constexpr bool kCanLimitMemory = true;
#endif

}  // namespace

TEST(Limits, TheThreatSearchHeedsAStop) {
  const Game game("qubic");
  const History start =
      read_history(game, "...x....x......./.x...oo...o...../x..o.oxx.oo...../.....x.......... x");
  for (const char* spec : {"threat", "model", "solver"}) {
    // The shortest win takes millions of nodes, and so thousands of questions.
    const auto questions_until = [&](int patience) {
      int asked = 0;
      ask_for_move(*load_agent(game, spec).create(), start,
                   {.monitor = Monitor({[&] { return ++asked > patience; }})});
      return asked;
    };
    EXPECT_THAT(questions_until(100), AllOf(::testing::Gt(100), ::testing::Lt(200))) << spec;
  }
}

TEST(Limits, MemoryFollowsTheWork) {
  if (!kCanLimitMemory) GTEST_SKIP();
  Words crowd{"tournament", "--games", "1", "--sims", "5", "--gauntlet", "--threads", "2"};
  for (int agent = 0; agent < 22; ++agent) crowd = crowd + Words{"--agent", "model"};
  EXPECT_EQ(run_within(1000, crowd).status, 0);

  const Finished greedy =
      run_within(150, {"analyze", "--game", "score-four", "--agent", "rollout:sims=100000000"});
  EXPECT_EQ(greedy.status, 1);
  EXPECT_THAT(greedy.err, HasSubstr("out of memory"));
}

TEST(Limits, OddFilesAreRefusedInLittleMemory) {
  const Scratch scratch;
  std::string key;
  for (int part = 0; part < 5000; ++part) key += "a.";
  expect_bad_input(run_qubic({"tournament", scratch.write("deep.toml", key + "a = 1")}),
                   "deep.toml:1: a key has more parts");

  if (!kCanLimitMemory) return;
  std::string certificate = contents(source_file("tests/fuzz/seeds/certificate/small.txt"));
  certificate.erase(certificate.find('\n', certificate.find("position")) + 1);
  for (int line = 0; line < 2000; ++line) certificate += std::string(10'000, ';') + "\n";
  const Finished finished = run_within(200, {"verify", scratch.write("proof", certificate)});
  EXPECT_NE(finished.status, 0);
  EXPECT_THAT(finished.err, Not(HasSubstr("memory")));
}

TEST(TerminalOutput, NamesAndDirectoriesCarryNoControlCodes) {
  const Scratch scratch;
  const std::string odd = "a\x1b[2J\u009b" + std::string{'\xe2', '\x80', '\xae'};
  const Words match{"tournament", "--games", "2",     "--agent",    "random:name=" + odd,
                    "--agent",    "random",  "--out", scratch / odd};
  for (const Words& command : {match, match, match + Words{"--json"},
                               Words{"report", scratch / odd}, Words{"inspect", scratch / odd}}) {
    const Finished finished = run_qubic(command);
    EXPECT_THAT(finished.out + finished.err, AllOf(Not(HasSubstr("\x1b")), Not(HasSubstr("\u009b")),
                                                   Not(HasSubstr(odd.substr(odd.size() - 3)))));
  }
}

TEST(TerminalOutput, ADumbTerminalGetsNoEscapeCodes) {
  Terminal terminal(Words{"TERM=dumb"} +
                    qubic_command({"play", "--game", "tic-tac-toe", "--as", "o"}));
  EXPECT_THAT(terminal.read_until("to move"), Not(HasSubstr("\x1b")));
}

TEST(TerminalOutput, TheTimeLeftWaitsForASettledRate) {
  EXPECT_THAT(describe({"training", "games", 1, 20'000, 0, 0.9}, false), Not(HasSubstr("left")));
  EXPECT_THAT(describe({"training", "games", 2000, 20'000, 0, 2}, false), HasSubstr("0:18 left"));
}

}  // namespace qubic::test
