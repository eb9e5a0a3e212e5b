#include "eval/agents/referee.h"
#include "support/present/progress_text.h"
#include "tests/helpers/terminal.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// Every move loses here, and the shortest refutations take tens of millions of nodes to find.
constexpr std::string_view kCrowdedPosition =
    "...x....x......./.x...oo...o...../x..o.oxx.oo...../.....x.......... x";

}  // namespace

TEST(Limits, AMoveTakesABoundedNumberOfThreatNodes) {
  const Game game("qubic");
  for (const char* spec : {"threat", "model", "solver:nodes=100"}) {
    // The threat search asks whether to stop every few thousand nodes, and the tree search once a
    // simulation.
    int asked = 0;
    ask_for_move(*load_agent(game, spec).create(), read_history(game, kCrowdedPosition),
                 {.monitor = Monitor({[&] { return ++asked < 0; }})});
    EXPECT_LT(asked, 2500) << spec;
  }
}

TEST(Limits, TheThreatSearchHeedsAStop) {
  const Game game("qubic");
  const History start = read_history(game, kCrowdedPosition);
  for (const char* spec : {"threat", "model", "solver"}) {
    const auto questions_until = [&](int patience) {
      int asked = 0;
      ask_for_move(*load_agent(game, spec).create(), start,
                   {.monitor = Monitor({[&] { return ++asked > patience; }})});
      return asked;
    };
    EXPECT_THAT(questions_until(100), AllOf(::testing::Gt(100), ::testing::Lt(200))) << spec;
  }
}

TEST(Limits, AKeyOfThousandsOfPartsIsRefused) {
  const Scratch scratch;
  std::string key;
  for (int part = 0; part < 5000; ++part) key += "a.";
  expect_bad_input(run_qubic({"tournament", scratch.write("deep.toml", key + "a = 1")}),
                   "deep.toml: it has more dots");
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
