#include "support/system/files.h"

#include "support/core/lines.h"
#include "support/formats/hdf5.h"
#include "support/formats/settings.h"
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
                                       "a é\rb\r\x1a"sv,
                                       "\xff\xfe"
                                       "a\0 \0\xe9\0\n\0b\0\n\0"sv,
                                       "\xfe\xff\0a\0 \0\xe9\0\n\0b\0\n"sv}) {
    EXPECT_EQ(plain_text(saved, "f"), "a é\nb\n");
  }
}

TEST(TextFile, Utf16KeepsPairsAndOutlivesStrayBytes) {
  using namespace std::string_view_literals;
  EXPECT_EQ(plain_text("\xff\xfe\x3d\xd8\x00\xde\n\0"sv, "f"), "\U0001F600\n");
  EXPECT_EQ(plain_text("\xff\xfe#\0\x00\xde\n\0\x1a"sv, "f"), "#\n");
  EXPECT_THAT(refusal([] { plain_text("a\0\n\0"sv, "f"); }), HasSubstr("UTF-16 without"));
}

TEST(TextFile, PastedSpacesAreBlanksInNotation) {
  Words lines;
  const std::string text = plain_text("a\u00a0é\r\ufeff\u200bb\u00a0\r\x1a", "f");
  Lines reader(text, "f");
  while (const auto line = reader.next()) lines.emplace_back(trim(*line));
  EXPECT_THAT(lines, ElementsAre("a é", "b"));
}

TEST(TextFile, PastedSpacesStayInsideNamesAndPaths) {
  const Scratch scratch;
  Settings settings = Settings::load(scratch.write(
      "c.toml",
      "\u00a0name\u00a0=\u00a0\"a\\\"\u00a0b\" # it's\n\u200bpath\u00a0= 'my\u00a0runs'\u00a0\n"));
  std::string name;
  std::string path;
  settings.read("name", name);
  settings.read("path", path);
  EXPECT_EQ(name, "a\"\u00a0b");
  EXPECT_EQ(path, "my\u00a0runs");
  EXPECT_EQ(parse_json_object("{\u00a0\"a\":\"b\u00a0c\"}")["a"], "b\u00a0c");
  EXPECT_EQ(load_agent(Game("qubic\u00a0"), "rollout:\u00a0sims=\u00a05,name=a\u00a0b").name,
            "a\u00a0b");
}

TEST(TextFile, BinaryDataAndHugeLinesAreRefusedByLine) {
  EXPECT_THAT(refusal([] { plain_text({"a\n\0", 3}, "f"); }), HasSubstr("f:2: this is not a text"));
  EXPECT_THAT(refusal([] { plain_text(std::string(kLongestLine + 1, 'x'), "f"); }),
              HasSubstr("f:1: the line is longer"));
}

TEST(Hdf5, DamageAnywhereIsNoticedOrHarmless) {
  const std::vector<float> values{1, 2, 3, 4, 5, 6};
  Hdf5Writer writer({"sample", 1});
  writer.array<float>("values", values, 3);
  const std::string bytes = writer.finish();
  int noticed = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::string damaged = bytes;
    damaged[at] ^= 0x10;
    const std::string message = refusal([&] {
      const Hdf5Reader reader(damaged);
      reader.expect({"sample", 1});
      EXPECT_EQ(reader.array<float>("values", 2, 3), values);
    });
    noticed += message == "accepted" ? 0 : 1;
  }
  EXPECT_GT(noticed, 100);
}

TEST(Hdf5, ANewerVersionOrAnotherFormatIsNamed) {
  const std::string bytes = Hdf5Writer({"sample", 2}).finish();
  EXPECT_THAT(refusal([&] { Hdf5Reader(bytes).expect({"sample", 1}); }), HasSubstr("newer qubic"));
  EXPECT_THAT(refusal([&] { Hdf5Reader(bytes).expect({"other", 2}); }), HasSubstr("'sample'"));
}

}  // namespace qubic::test
