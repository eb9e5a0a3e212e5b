#include "eval/books/book_search.h"

#include "engine/tactics/threat_kernel.h"
#include "eval/books/book_shrinker.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// Finds the first whole strategy, within the order's time.
class FirstStrategy {
 public:
  FirstStrategy(const Game& game, const BookOrder& order)
      : game_(game), order_(order), solver_(game, order.solver) {
    const Outcome value = *solve(order.start, std::nullopt).value;
    if (value == Outcome::kDraw) throw Failure("neither side has a winning strategy: it is a draw");
    winner_ = value == Outcome::kWin ? order.start.mover() : other(order.start.mover());
  }

  Player winner() const { return winner_; }

  void give_to(BookShrinker& shrinker) {
    shrinker.start_from([&](const Position& position) {
      const auto known = order_.earlier.find(position);
      const bool wins = known != order_.earlier.end() &&
                        solve(game_.play(position, known->second), winner_).value == Outcome::kLoss;
      return wins ? known->second : *solve(position, winner_).move;
    });
  }

 private:
  Solution solve(const Position& position, std::optional<Player> favourite) {
    const Budget left{.seconds = order_.seconds - watch_.seconds(), .monitor = order_.monitor};
    const Solution solution = solver_.solve(position, left, favourite);
    order_.monitor.throw_if_stopped();
    if (!solution.value) {
      throw Failure("{} s were too few to prove a whole strategy, so nothing was written",
                    order_.seconds);
    }
    return solution;
  }

  const Game& game_;
  const BookOrder& order_;
  Stopwatch watch_;
  Solver solver_;
  Player winner_;
};

}  // namespace

BookReport search_for_book(const Game& game, const BookOrder& order) {
  constexpr int kMostIdlePasses = 20;
  constexpr double kSecondsBetweenBooks = 10;
  if (!allows_exhaustive_threat_search(game))
    throw InputError("a book needs a board with no more cells and lines than Qubic's");
  const Deadline deadline{order.seconds, order.monitor};
  ProgressMeter progress(order.monitor, "shrinking", "positions");
  if (!order.earlier.empty())
    order.monitor.note(
        fmt::format("going on from a book of size {}", with_commas(std::ssize(order.earlier))));
  auto first = std::make_optional<FirstStrategy>(game, order);
  BookReport report{.winner = first->winner()};
  BookShrinker shrinker(game, order.start, report.winner,
                        order.solver.guide ? order.solver.guide() : nullptr, order.seed);
  first->give_to(shrinker);
  first.reset();

  report.book = shrinker.book();
  Stopwatch since_given;
  const auto give_book = [&] {
    if (Book book = shrinker.book(); book.size() < report.book.size())
      report.book = std::move(book);
    if (order.on_book) order.on_book(report.book);
    since_given = {};
  };
  const auto after_each_position = [&] {
    progress.advance(1, fmt::format("entries: {}", with_commas(shrinker.entries())));
    if (since_given.seconds() > kSecondsBetweenBooks) give_book();
  };
  for (int pass = 0, idle = 0;
       pass < order.most_passes && idle < kMostIdlePasses && !deadline.has_passed(); ++pass)
    idle = shrinker.make_a_pass(deadline, after_each_position) ? 0 : idle + 1;
  give_book();
  if (order.on_book && order.monitor.should_stop()) {
    order.monitor.note(fmt::format("kept a book of size {}; the same command goes on from there",
                                   with_commas(std::ssize(report.book))));
  }
  order.monitor.throw_if_stopped();
  report.seconds = deadline.watch.seconds();
  return report;
}

}  // namespace qubic
