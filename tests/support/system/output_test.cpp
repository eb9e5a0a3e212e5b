#include "support/system/output.h"

#include <thread>

#include "support/formats/comments.h"
#include "support/system/locks.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

constexpr Purpose kShoppingList{
    "a shopping list", [](const Path& file) { return start_of_text(file).starts_with("buy"); }};

std::ptrdiff_t entries_of(const Scratch& scratch) {
  return std::distance(std::filesystem::directory_iterator(scratch.path()), {});
}

}  // namespace

TEST(Output, ReplacesOnlyAFileOfTheSamePurposeAndLeavesNoDraft) {
  const Scratch scratch;
  publish_file(scratch.write("list", "buy tea"), kShoppingList, "buy milk");
  EXPECT_EQ(contents(scratch / "list"), "buy milk");
  EXPECT_THAT(refusal([&] { publish_file(scratch.write("poem", "roses"), kShoppingList, "buy"); }),
              HasSubstr("a shopping list"));
  EXPECT_EQ(contents(scratch / "poem"), "roses");
  EXPECT_EQ(entries_of(scratch), 2);
}

TEST(Output, ThreadsThatWriteOneFileEachLeaveItWhole) {
  const Scratch scratch;
  const auto write_often = [&](char letter) {
    for (int round = 0; round < 50; ++round) {
      publish_file(scratch / "list", kShoppingList, "buy" + std::string(20'000, letter));
      const std::string text = contents(scratch / "list");
      EXPECT_EQ(text, "buy" + std::string(20'000, text.back()));
    }
  };
  std::jthread other(write_often, 'a');
  write_often('b');
  other.join();
  EXPECT_EQ(entries_of(scratch), 1);
}

TEST(Locks, ADirectoryIsRefusedUntilItsOwnerLetsGo) {
  const Scratch scratch;
  {
    const DirectoryLock lock(scratch.path());
    EXPECT_TRUE(DirectoryLock::is_held(scratch.path()));
    EXPECT_THAT(refusal([&] { const DirectoryLock second(scratch.path()); }), HasSubstr("in use"));
  }
  EXPECT_FALSE(DirectoryLock::is_held(scratch.path()));
}

TEST(Locks, AFileIsHeldThroughItsSavesAndUnderAnyName) {
  const Scratch scratch;
  {
    const FileLock lock(scratch / "list", {});
    publish_file(scratch / "list", kShoppingList, "buy tea");
    std::filesystem::create_symlink("list", scratch / "link");
    EXPECT_THAT(refusal([&] { const FileLock second(scratch / "link", {}); }), HasSubstr("in use"));
  }
  EXPECT_EQ(entries_of(scratch), 2);
}

TEST(Comments, StayWithTheirLinesAndOutliveThem) {
  const std::string text =
      with_toml_comments_of("# Why.\na = 1 # Small.\nb = 2 # Gone.\n", "c = 3\na = 5\n");
  EXPECT_THAT(text,
              AllOf(::testing::ContainsRegex("# Why.\na = 5 +# Small."), HasSubstr("# Gone.")));
}

}  // namespace qubic::test
