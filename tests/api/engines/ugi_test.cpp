#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Words ugi_answers(const std::string& input, std::string_view prefix,
                  const char* agent = "rollout:sims=50") {
  const Finished finished = run_qubic({"ugi", "--agent", agent}, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  Words answers;
  for (const std::string_view line : split(finished.out, '\n')) {
    if (line.starts_with(prefix)) answers.emplace_back(trim(line.substr(prefix.size())));
  }
  return answers;
}

}  // namespace

TEST(Ugi, ShakesHands) {
  EXPECT_THAT(run_qubic({"ugi"}, "ugi\r\nisready\nquit\n").out,
              AllOf(HasSubstr("id name qubic"), HasSubstr("option name Game"),
                    HasSubstr("ugiok\nreadyok\n")));
}

TEST(Ugi, AnswersQueriesAlsoOnFinishedGames) {
  const std::string queries = "query p1turn\nquery gameover\nquery result\n";
  EXPECT_THAT(ugi_answers("setoption name Game value tic-tac-pro\n" + queries +
                              "position startpos moves 1 2 1 2 1\n" + queries,
                          "response"),
              ElementsAre("true", "false", "none", "false", "true", "p1win"));
}

TEST(Ugi, TimedSearchesBuildOnEachOtherUntilANewGame) {
  // The first search proves the draw, long before its time is up.
  const std::string search = "position startpos moves 22 11\ngo movetime 600000\n";
  const Words reports = ugi_answers(
      "setoption name Game value tic-tac-toe\n" + search + search + "uginewgame\n" + search,
      "info nodes");
  const auto searched = Not(::testing::StartsWith("0 "));
  EXPECT_THAT(reports, ElementsAre(searched, Not(searched), searched));
}

TEST(Ugi, EveryKindOfGoGivesOneMove) {
  const std::string position =
      "position fen xxx............./ooo............./................/................ x\n";
  for (const char* go :
       {"go", "go nodes 5", "go movetime 5", "go depth 1",
        "go p1time 100 p2time 100 p1inc 1 p2inc 1", "go infinite\nstop", "go nodes x"}) {
    EXPECT_THAT(ugi_answers(position + go + "\n", "bestmove"), ElementsAre("114")) << go;
  }
}

TEST(Ugi, ABoundedSearchFinishesBeforeQuitAndAnEndlessOneStops) {
  EXPECT_THAT(ugi_answers("go nodes 3000\nquit\n", "info nodes"),
              ElementsAre(::testing::StartsWith("3000 ")));
  EXPECT_EQ(ugi_answers("go infinite\n", "bestmove").size(), 1);
}

TEST(Ugi, BadLinesAreNotedAndChangeNothing) {
  const std::string input =
      "position startpos moves 111\nposition startpos moves 111 112 112\nsetoption name Hash value "
      "1\nnonsense\n" +
      std::string(100'000, 'x') + "\nquery p1turn\n";
  EXPECT_THAT(ugi_answers(input, "info string"),
              ElementsAre(HasSubstr("112 is taken"), HasSubstr("'Hash'"), HasSubstr("'nonsense'"),
                          HasSubstr("too long")));
  EXPECT_THAT(ugi_answers(input, "response"), ElementsAre("false"));
}

TEST(Ugi, ReportsAScoreAndItsProgress) {
  EXPECT_THAT(ugi_answers("position startpos moves 111 211 112 212 113 213\ngo nodes 9\n",
                          "info nodes", "model"),
              ElementsAre(HasSubstr("score mate 1 pv 114")));
  EXPECT_THAT(ugi_answers("go movetime 1200\n", "info time"),
              ::testing::Contains(HasSubstr("score cp ")));
}

TEST(Ugi, AWordWithoutAValueDoesNotSwallowTheLimit) {
  for (const std::string go : {"go ponder nodes 5\n", "go fast nodes 5\n", "go depth nodes 5\n"})
    EXPECT_THAT(ugi_answers(go, "info nodes"), ElementsAre(::testing::StartsWith("5 "))) << go;
}

}  // namespace qubic::test
