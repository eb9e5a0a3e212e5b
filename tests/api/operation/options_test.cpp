#include "api/operation/options.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

Options given(const Options::Given& values, Options::Spelling spelling) {
  return {{Option::whole("most-nodes", "", 1, 9'999'999).by_default(1'000'000),
           Option::choice("as", "", {"x", "o"}).with_keyword("seat")},
          values,
          spelling};
}

TEST(Options, GiveTheDeclaredDefaultOrNothing) {
  const Options options = given({}, Options::Spelling::kFlags);
  EXPECT_EQ(options.whole("most-nodes"), 1'000'000);
  EXPECT_EQ(options.choice("as"), std::nullopt);
  EXPECT_THROW(options.text("undeclared"), std::logic_error);
}

TEST(Options, ABadValueIsRefusedAtOnceUnderTheNameThatItsUserKnows) {
  using enum Options::Spelling;
  EXPECT_THAT(refusal([] { given({{"most-nodes", {"0"}}}, kFlags); }),
              HasSubstr("--most-nodes: expected a whole number from 1"));
  EXPECT_THAT(refusal([] { given({{"most-nodes", {"0"}}}, kKeywords); }),
              HasSubstr("most_nodes: expected"));
  EXPECT_THAT(refusal([] { given({{"as", {"x", "o"}}}, kKeywords); }),
              HasSubstr("seat is given twice"));
}

}  // namespace qubic::test
