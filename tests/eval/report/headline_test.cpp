#include "cli/program/installation.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

std::string first_line_of_tournament(const Words& agents, const std::string& games,
                                     const Words& more = {}) {
  Words command{"tournament", "--game", "connect-four", "--openings", "random:4", "--games", games};
  for (const std::string& agent : agents) command = command + Words{"--agent", agent};
  const std::string out = run_qubic(command + more).out;
  return out.substr(0, out.find('\n'));
}

}  // namespace

TEST(Headline, NamesTheStrongerAgentWhicheverCameFirst) {
  for (const Words& agents : {Words{"heuristic", "threat"}, Words{"threat", "heuristic"}}) {
    EXPECT_THAT(first_line_of_tournament(agents, "400"),
                ::testing::MatchesRegex(
                    "threat was stronger than heuristic by [0-9]+ Elo .*beyond chance."));
  }
}

TEST(Headline, ClaimsNothingFromAFewGames) {
  EXPECT_THAT(first_line_of_tournament({"threat", "random"}, "2"), HasSubstr("could be chance"));
  EXPECT_THAT(first_line_of_tournament({"threat", "random"}, "1"), HasSubstr("too few games"));
  EXPECT_THAT(first_line_of_tournament({"model:sims=0", "model:sims=0"}, "20"),
              HasSubstr("scored the same"));
}

TEST(Headline, OfAFieldComparesTheBestTwoAndOpensTheReport) {
  const Scratch scratch;
  const std::string line = first_line_of_tournament({"random", "heuristic", "threat"}, "400",
                                                    {"--out", scratch / "out"});
  EXPECT_THAT(line,
              AllOf(HasSubstr("threat was the strongest of 3"), HasSubstr("ahead of heuristic")));
  const std::string page = contents(scratch / "out/report.html");
  EXPECT_LT(page.find(line), page.find("<h2>"));

  if (!std::filesystem::exists(installed_host().shipped("web") / "page.html"))
    GTEST_SKIP() << "The boards need the web page, which is built with conda.";
  run_qubic({"report", scratch / "out", "--boards", "--json"}).json();
  EXPECT_THAT(contents(scratch / "out/report.html"),
              HasSubstr("Game%202%3A%20heuristic%20%28as%20X%29"));
}

}  // namespace qubic::test
