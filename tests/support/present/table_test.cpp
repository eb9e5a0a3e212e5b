#include "support/present/table.h"
#include "support/present/html.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Table, UsersTextStaysTextInCsvAndHtml) {
  const Table table{{"Name", "Score"}, 1, {{"=SUM(A1), <b>", "-1"}}};
  EXPECT_EQ(table.csv(), "Name,Score\n\"'=SUM(A1), <b>\",-1\n");
  HtmlPage page("title");
  page.table(table);
  EXPECT_THAT(page.document(), AllOf(HasSubstr("&#60;b&#62;"), Not(HasSubstr("<b>"))));
}

}  // namespace qubic::test
