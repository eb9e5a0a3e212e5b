
#include "support/documents/settings.h"
#include "tests/helpers/properties.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Text, NumbersMustBeWholeTextAndInRange) {
  EXPECT_EQ(parse_integer(" +12 ", 0, 20), 12);
  for (const char* text : {"", "-1", "21", "1x", "1.5", "99999999999999999999"}) {
    EXPECT_THAT(refusal([&] { parse_integer(text, 0, 20); }), HasSubstr("from 0 to 20")) << text;
  }
  EXPECT_NE(refusal([] { parse_real("nan", 0, 1); }), "accepted");
}

TEST(Text, UsersTextCannotDriveTheTerminalOrTheShell) {
  EXPECT_EQ(quote("a\x1b[2J"), "'a?[2J'");
  const std::string text = "it's $(a) `b` \"c\"; d";
  EXPECT_EQ(Process({"sh", "-c", "printf %s " + shell_word(text)}).wait().out, text);
}

RC_GTEST_PROP(Settings, AnyTextSurvivesBeingWrittenAsToml, ()) {
  const auto text = *rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127));
  Settings settings("key = " + Settings::to_toml(text), "f");
  std::string read;
  settings.read("key", read);
  RC_ASSERT(read == text);
}

}  // namespace qubic::test
