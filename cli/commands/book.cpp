#include "cli/commands/commands.h"
#include "cli/console/style.h"
#include "engine/rules/notation.h"
#include "eval/books/book_file.h"
#include "eval/books/book_search.h"
#include "eval/report/strength_json.h"
#include "support/core/spec.h"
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

ExitStatus run_book(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const Path file = arguments.required_text("out");
  const Position start = arguments.unfinished_position(game);
  const BookFile saved(game, start, file, context.monitor);
  const BookOrder order{
      .start = start,
      .seconds = arguments.real("seconds", 0.001, 1e7).value_or(BookOrder().seconds),
      .guide = arguments.guide(game, context.agents),
      .earlier = with_origin("--out", [&] { return saved.read(); }),
      .seed = static_cast<std::uint64_t>(arguments.seed().value_or(1)),
      .monitor = context.monitor,
      .on_book = [&](const Book& book) { saved.save(book); }};

  const BookReport report = search_for_book(game, order);
  Json result = book_json(game, start, report);
  result["file"] = file.string();
  fmt::print("{}", arguments.json() ? json_line(result) : book_text(game, start, report, file));
  return ExitStatus::kDone;
}

}  // namespace

Command book_command() {
  return {"book",
          "Search for a small winning strategy",
          {},
          {{"out", "FILE", "where the book goes; one that is there already is improved"},
           {"seconds", "S", "search for this long (default 60)"},
           kGuideFlag,
           kGameFlag,
           kPositionFlag,
           kSeedFlag,
           kJsonFlag},
          run_book};
}

}  // namespace qubic
