#include "api/proofs/proofs.h"
#include "engine/notation/notation.h"
#include "eval/books/book_file.h"
#include "eval/books/book_search.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string book_text(const Game& game, const Position& start, const BookReport& report,
                      const Path& file) {
  std::string flags =
      fmt::format("--game {} --agent {}", game.name(),
                  printable(shell_word("book:file=" + Spec::quote_value(file.string()))));
  if (start.ply() > 0) flags += " --position " + shell_word(format_position(game, start));
  return fmt::format("Wrote a win for {} in {} {} to {}. To prove it:\n  qubic audit {} --as {}\n",
                     marker(letter_of(game, report.winner)), with_commas(std::ssize(report.book)),
                     report.book.size() == 1 ? "entry" : "entries", printable(file.string()), flags,
                     report.winner == Player::kFirst ? "first" : "second");
}

Result run_book(const Request& request) {
  const Game game(request.rules());
  const Path file = *request.text("out");
  const Position start = request.unfinished_position(game);
  const BookFile saved(game, start, file, request.context.monitor);
  const BookOrder order{.start = start,
                        .seconds = *request.real("seconds"),
                        .solver = request.solver(game),
                        .earlier = with_origin(request.spelt("out"), [&] { return saved.read(); }),
                        .seed = request.seed(),
                        .monitor = request.context.monitor,
                        .on_book = [&](const Book& book) { saved.save(book); }};
  const BookReport report = search_for_book(game, order);
  return {{{"game", game.name()},
           {"position", format_position(game, start)},
           {"winner", std::string{letter_of(game, report.winner)}},
           {"entries", report.book.size()},
           {"seconds", report.seconds},
           {"file", file.string()}},
          book_text(game, start, report, file)};
}

}  // namespace

Operation book_operation() {
  return {"book",
          "Search for a small winning strategy",
          {},
          {Option::text("out", "FILE", "where the book goes; one that is there already is improved")
               .required(),
           seconds_option("search for this long").by_default(BookOrder().seconds), guide_option(),
           game_option(), position_option(), seed_option().by_default(1)},
          run_book};
}

}  // namespace qubic
