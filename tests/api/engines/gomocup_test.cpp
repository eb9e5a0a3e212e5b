#include "api/engines/gomocup_limits.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

using ::testing::MatchesRegex;
using ::testing::StartsWith;

Words gomocup_answers(const std::string& input, const char* agent = "model:sims=20") {
  const Finished finished = run_qubic({"gomocup", "--agent", agent}, input);
  EXPECT_EQ(finished.status, 0) << finished.err;
  const std::vector<std::string_view> lines = words(finished.out, "\n");
  return {lines.begin(), lines.end()};
}

auto is_a_point() { return MatchesRegex("[0-9]+,[0-9]+"); }
auto is_an_error(const char* reason) { return AllOf(StartsWith("ERROR "), HasSubstr(reason)); }

}  // namespace

TEST(Gomocup, PlaysFromEitherSideAndAfterARestart) {
  EXPECT_THAT(
      gomocup_answers("ABOUT\r\nSTART 15\r\nINFO folder C:\\my games\r\nBEGIN\r\nTURN 0,0\r\n"
                      "RESTART\r\n\r\nturn 0, 0\r\nEND\r\nBEGIN\r\n"),
      ElementsAre(StartsWith("name=\"qubic\""), "OK", is_a_point(), is_a_point(), "OK",
                  is_a_point()));
}

TEST(Gomocup, XIsTheColumnAndStonesComeInAnyOrder) {
  const std::string fours = "3,9,1\n4,9,1\n5,9,1\n6,9,1\n2,9,2\n0,0,2\n0,1,2\n0,2,2\n";
  EXPECT_THAT(gomocup_answers("START 15\nBOARD\n" + fours +
                              "DONE\nTAKEBACK 7,9\nTURN 7,9\nTAKEBACK 14,14\n"),
              ElementsAre("OK", "7,9", "OK", is_a_point(), is_an_error("no stone")));
  EXPECT_THAT(gomocup_answers("RECTSTART 8,12\nBOARD\n" + fours + "0,3,2\nDONE\n", "threat"),
              ElementsAre("OK", "7,9"));
}

TEST(Gomocup, RefusesOtherSizesAndRulesAndRecovers) {
  EXPECT_THAT(
      gomocup_answers("START 20\nBEGIN\nSTART 4\nSTART 15\nINFO rule 4\nBEGIN\nINFO rule 1\n"
                      "TURN 1,1\nSTART 15\nINFO rule 0\nSTART 15\nBEGIN\n"),
      ElementsAre(is_an_error("20x20"), is_an_error("START"), is_an_error("no line of 5"), "OK",
                  is_an_error("Renju"), is_an_error("exact five"), is_an_error("exact five"), "OK",
                  is_a_point()));
}

TEST(Gomocup, EachBadCommandGetsOneAnswerAndChangesNothing) {
  EXPECT_THAT(
      gomocup_answers("START 15\nYXSHOWINFO\nTURN 15,0\nTURN 7\nBOARD\n1,1,1\n1,1,2\n2,2,3\nDONE\n"
                      "BOARD\n1,1,1\nDONE\nINFO timeout_turn soon\nBEGIN\nINFO timeout_turn "
                      "0\nTURN 1,1\nTURN 1,1\n"),
      ElementsAre("OK", StartsWith("UNKNOWN "), is_an_error("0 to 14"), is_an_error("X,Y"),
                  is_an_error("taken"), is_an_error("taken turns"), is_an_error("timeout_turn"),
                  is_a_point(), is_an_error("taken")));
}

TEST(Gomocup, NeverMovesTwiceInARow) {
  EXPECT_THAT(gomocup_answers("START 15\nTURN 7,7\nBEGIN\n"),
              ElementsAre("OK", is_a_point(), is_an_error("empty board")));
}

TEST(Gomocup, IsInstalledUnderTheNameThatManagersLookFor) {
  const Path program = Path(qubic_command({})[0]).replace_filename("pbrain-qubic");
  EXPECT_EQ(Process({program}, "START 15\nEND\n").wait().out, "OK\n");
}

TEST(Gomocup, ABadAgentIsRefusedAtOnce) {
  expect_bad_input(run_qubic({"gomocup", "--agent", "modle"}), "unknown agent");
}

TEST(GomocupLimits, LeaveTimeAndMemoryToSpare) {
  const Game game("gomoku");
  const auto limits_after = [&](const Words& infos, const std::optional<Budget>& own = {}) {
    GomocupLimits limits;
    for (const std::string& info : infos) limits.read_info(info);
    return limits.for_move(History(game), own);
  };
  using ::testing::Gt;
  using ::testing::Lt;
  using ::testing::Optional;
  EXPECT_FALSE(limits_after({"timeout_match 0", "time_left 2147483647"}).any());
  EXPECT_THAT(limits_after({"timeout_turn 1000"}).seconds, Optional(AllOf(Gt(0.9), Lt(0.99))));
  EXPECT_THAT(limits_after({"timeout_turn 5000", "timeout_match 180000", "time_left 900"}).seconds,
              Optional(AllOf(Gt(0.01), Lt(0.2))));
  EXPECT_EQ(limits_after({"timeout_match 1000", "time_left -5"}).seconds, 0.0);
  EXPECT_EQ(limits_after({"timeout_turn 5000"}, Budget{7}).nodes, 7);
  EXPECT_THAT(limits_after({"max_memory 73400320"}).bytes,
              AllOf(Gt(20 * kMegabyte), Lt(40 * kMegabyte)));
}

}  // namespace qubic::test
