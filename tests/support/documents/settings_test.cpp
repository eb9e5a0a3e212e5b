#include "support/documents/settings.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Settings, AdoptsAStoredKeyOnlyIfItHasNoneAndTheValueIsTheOneAskedFor) {
  const Settings stored("a = 1\nb = 1\nc = 2\n", "stored.toml");
  Settings settings("a = 5\n", "mine.toml");
  std::array<int, 3> values{};
  for (int* value = values.data(); const char* key : {"a", "b", "c"}) {
    settings.adopt(stored, key, std::int64_t{1});
    settings.read(key, *value++, 0, 9);
  }
  EXPECT_THAT(values, ElementsAre(5, 1, 0));
  EXPECT_FALSE(settings.is_assigned("b"));
}

TEST(Settings, NamesTheLineOfAKeyThatNobodyRead) {
  const Settings settings("\n[table]\nodd = 1\n", "mine.toml");
  EXPECT_THAT(refusal([&] { settings.finish(); }), HasSubstr("mine.toml:3: table.odd"));
}

}  // namespace qubic::test
