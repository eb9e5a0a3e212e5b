#include "engine/certificate/verify.h"
#include "eval/agents/referee.h"
#include "eval/books/book_file.h"
#include "eval/books/book_search.h"
#include "eval/strength/audit.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Book book_from(const Game& game, std::string_view text) {
  const Scratch scratch;
  return read_book(game, scratch.write("book", text));
}

void expect_only_entries(const Game& game, const Book& book) {
  ThreatSearch threats(game);
  for (const auto& [position, move] : book) {
    EXPECT_FALSE(threats.find_win(position)) << format_position(game, position);
    EXPECT_TRUE(game.blocking_moves(position).empty()) << format_position(game, position);
  }
}

}  // namespace

TEST(ShippedBook, WinsQubicAgainstEveryDefence) {
  const Game game("qubic");
  const Book book = read_book(game, source_file("models/qubic-book.tsv"));
  EXPECT_LE(book.size(), 2400);
  expect_only_entries(game, book);
  const AgentFactory agent = load_agent(game, "book");
  EXPECT_TRUE(audit(game, agent, {}, Budget{100'000}, 1).proved);
  EXPECT_GT(verify(certify_agent(game, agent, {})).defences, 100'000);
}

TEST(BookSearch, WinsSmallGamesForEitherSide) {
  Rng rng(1);
  std::map<Player, int> with_entries;
  const Words names{"tic-tac-toe:wild",
                    "tic-tac-toe:gravity,misere",
                    "tic-tac-toe:misere",
                    "tic-tac-pro",
                    "grid:4x3,line=3",
                    "grid:4x4,line=3,gravity",
                    "grid:4x3,line=3,gravity,misere"};
  for (std::size_t round = 0; round < 8 * names.size(); ++round) {
    const Game game(names[round % names.size()]);
    const Position start = random_position(game, game.board().cell_count() / 8 + rng.below(2), rng);
    const Outcome value = *Solver(game).solve(start, {}).value;
    if (value == Outcome::kDraw) continue;
    SCOPED_TRACE(game.name() + " " + format_position(game, start));
    const BookReport report = search_for_book(game, {.start = start, .most_passes = 3});
    ASSERT_EQ(report.winner == start.mover(), value == Outcome::kWin);
    expect_only_entries(game, report.book);
    const Book reread = book_from(game, format_book(game, start, report.book));
    EXPECT_EQ(reread, report.book);
    EXPECT_EQ(worst_outcome(game, *book_agent(game, reread).create(), report.winner, start),
              Outcome::kWin);
    with_entries[report.winner] += report.book.empty() ? 0 : 1;
  }
  EXPECT_GT(with_entries[Player::kFirst], 3);
  EXPECT_GT(with_entries[Player::kSecond], 3);
}

TEST(BookSearch, GetsSmallerWithMorePasses) {
  const Game game("qubic");
  const EvaluatorFactory guide =
      load_agent(game, "model:file=" + source_file("tests/data/small-qubic.h5").string()).guide;
  const auto entries_after = [&](int passes) {
    return search_for_book(game, {.start = after(game, "111 112 222 333"),
                                  .most_passes = passes,
                                  .solver = {.guide = guide}})
        .book.size();
  };
  EXPECT_LT(entries_after(3), entries_after(0));
}

TEST(BookAgent, PlaysItsMoveInEverySymmetricFormAndElseAsThreatDoes) {
  const Game game("tic-tac-toe");
  const auto agent =
      load_agent(game, "book:file=" + source_file("tests/data/formats/book-1.tsv").string())
          .create();
  const auto answer = [&](const char* moves) {
    return format_move(game, ask_for_move(*agent, read_history(game, moves), {}).move);
  };
  EXPECT_EQ(answer("11"), "33");
  EXPECT_EQ(answer("13"), "31");
  EXPECT_EQ(answer("11 33 12"), "13");
}

TEST(BookAgent, IsNotTrustedToFinishAWinThatItsBookThrowsAway) {
  const Game game("tic-tac-toe");
  const AgentFactory agent = book_agent(game, book_from(game, "11 12 22 33 21 23\t32\n"));
  EXPECT_FALSE(agent.traits.finishes_forced_wins);
  EXPECT_TRUE(book_agent(game, book_from(game, "11\t22\n")).traits.finishes_forced_wins);
}

TEST(BookFile, NamesTheLineOfWhatItRefuses) {
  const Game game("tic-tac-toe");
  for (const auto& [text, reason] : std::map<std::string, std::string>{
           {"# qubic-book 2 for tic-tac-toe\n", "book:1: qubic-book version 2 needs a newer"},
           {"# qubic-book 1 for qubic\n", "book:1: this book is for qubic"},
           {"x........\t22\n.x.......\n", "book:2: a book has one move"},
           {"x........\t22\n\n..x......\t31\n", "book:3: an earlier line has another move"}})
    EXPECT_THAT(refusal([&] { book_from(game, text); }), HasSubstr(reason));
}

}  // namespace qubic::test
