
#include "eval/tournament/time_control.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(TimeControl, ReadsAsMatchRunnersWriteIt) {
  for (const char* text : {"60+1", "1:00+1", "tc=0:01:00+1.0", "60s + 1s"})
    EXPECT_EQ(parse_time_control(text).clocks, (Clocks{{60, 60}, {1, 1}})) << text;
  EXPECT_EQ(parse_time_control("st=0.5").seconds, 0.5);
  EXPECT_FALSE(parse_time_control("inf").any());
  for (const char* text : {"0", "1:+1", "1+2+3", "a/60", "1:1:1:1", "-5"})
    EXPECT_THAT(refusal([&] { parse_time_control(text); }), HasSubstr("expected")) << text;
}

TEST(TimeControl, APeriodsTimeComesAgainAfterItsMoves) {
  Clocks clocks = parse_time_control("2/10").clocks.value();
  clocks.charge(Player::kFirst, 4);
  EXPECT_EQ(clocks.left[0], 6);
  clocks.charge(Player::kFirst, 4);
  EXPECT_THAT(clocks.left, ElementsAre(12, 10));
}

}  // namespace qubic::test
