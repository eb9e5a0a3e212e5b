#include "support/system/files.h"

#include "support/core/lines.h"
#include "support/documents/settings.h"
#include "support/system/text_file.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Files, EndlessInputIsRefusedAtTheLimit) {
  EXPECT_THAT(refusal([] { read_file("/dev/zero", kMegabyte); }), HasSubstr("limit of 1 MB"));
}

TEST(TextFile, EveryWayOfSavingReadsAlike) {
  using namespace std::string_view_literals;
  for (const std::string_view saved : {"a é\nb\n"sv,
                                       "\xef\xbb\xbf"
                                       "a é\r\nb\r\n"sv,
                                       "a é\rb\r"sv,
                                       "\xff\xfe"
                                       "a\0 \0\xe9\0\n\0b\0\n\0"sv,
                                       "\xfe\xff\0a\0 \0\xe9\0\n\0b\0\n"sv}) {
    EXPECT_EQ(plain_text(saved, "f"), "a é\nb\n");
  }
}

TEST(TextFile, Utf16KeepsPairsAndIsRefusedWhereItIsDamaged) {
  using namespace std::string_view_literals;
  EXPECT_EQ(plain_text("\xff\xfe\x3d\xd8\x00\xde\n\0"sv, "f"), "\U0001F600\n");
  EXPECT_THAT(refusal([] { plain_text("\xff\xfe\n\0\x00\xde\n\0"sv, "f"); }),
              HasSubstr("f:2: this is not a text"));
  EXPECT_THAT(refusal([] { plain_text("a\0\n\0"sv, "f"); }), HasSubstr("UTF-16 without"));
}

TEST(TextFile, PastedSpacesAreBlanksInNotation) {
  Words lines;
  const std::string text = plain_text("a\u00a0é\r\ufeff\u200bb\u00a0\r", "f");
  Lines reader(text, "f");
  while (const auto line = reader.next()) lines.emplace_back(trim(*line));
  EXPECT_THAT(lines, ElementsAre("a é", "b"));
}

TEST(TextFile, PastedSpacesStayInsideNamesAndPaths) {
  const auto name_in = [](const std::string& toml) {
    std::string name;
    Settings(toml, "c.toml").read("name", name);
    return name;
  };
  EXPECT_EQ(name_in("name = 'my\u00a0runs'\n"), "my\u00a0runs");
  EXPECT_EQ(name_in("\u200bname\u00a0=\u00a0\"pasted\"\u00a0\n"), "pasted");
  EXPECT_EQ(load_agent(Game("qubic\u00a0"), "rollout:\u00a0sims=\u00a05,name=a\u00a0b").name,
            "a\u00a0b");
}

TEST(TextFile, BinaryDataAndHugeLinesAreRefusedByLine) {
  EXPECT_THAT(refusal([] { plain_text({"a\n\0", 3}, "f"); }), HasSubstr("f:2: this is not a text"));
  EXPECT_THAT(refusal([] { plain_text(std::string(kLongestLine + 1, 'x'), "f"); }),
              HasSubstr("f:1: the line is longer"));
}

}  // namespace qubic::test
