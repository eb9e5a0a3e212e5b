#include "web/bridge/bridge.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

Json answer_of_bridge(const Json& request) {
  return Json::parse(Bridge({}).answer(request.dump()));
}

TEST(Bridge, ChecksARequestByItsOperationsOptions) {
  EXPECT_THAT(answer_of_bridge({{"topic", "puzzle"}, {"game", "qubic"}, {"theme", "odd"}})["error"],
              HasSubstr("theme: unknown value 'odd'"));
}

TEST(Bridge, RanksAPersonsWinUnlessTheGameWasUnrankedBefore) {
  Json request = Json::parse(
      R"({"topic": "match", "game": "tic-tac-toe", "history": "11 21 12 22", "seconds": [], "seed": 1,
      "players": {"x": "human", "o": "1"}, "action": "move", "move": "13", "took": 2})");
  EXPECT_EQ(answer_of_bridge(request)["answer"]["ranked_win"]["turns"], 3);
  request["unranked"] = "it was analysed";
  EXPECT_EQ(answer_of_bridge(request)["answer"]["ranked_win"], nullptr);
}

}  // namespace qubic::test
