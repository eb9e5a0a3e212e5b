#include "support/core/duration.h"

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Duration, IsReadAsPeopleWriteIt) {
  for (const char* text : {"90s", "1.5m", "1m30s", "1 min 30 sec", " 90 Seconds ", "0.025H"})
    EXPECT_DOUBLE_EQ(parse_duration(text), 90) << text;
  EXPECT_EQ(parse_duration("2d"), 172'800);
}

TEST(Duration, NeedsANumberAndAUnit) {
  for (const char* text : {"", "30", "m", "-5m", "1h30", "1:30", "1,5h", "5ms", "1e3s", "1.2.3m"})
    EXPECT_NE(refusal([&] { parse_duration(text); }), "accepted") << text;
}

TEST(Duration, IsRoundedUpToOneThatReadsBack) {
  for (const double seconds : {0.2, 7.0, 51.0, 250.0, 7201.0, 900'000.0}) {
    const double rounded = parse_duration(round_duration(seconds));
    EXPECT_GE(rounded, seconds);
    EXPECT_LE(rounded, 2 * seconds + 10);
  }
}

}  // namespace qubic::test
