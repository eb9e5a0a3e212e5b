#include "cli/console/console_review.h"

#include <cctype>
#include <cstdio>

#include "cli/console/advice_view.h"
#include "cli/console/review_view.h"
#include "eval/pictures/picture.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kReviewHelp =
    "  n, Enter   the next turn\n"
    "  p          the previous turn\n"
    "  m          the next mistake\n"
    "  a number   that turn\n"
    "  play       play on from this position\n"
    "  retry      play on from before this move\n"
    "  summary    the graph and the mistakes\n"
    "  layout     stack the layers, or set them apart\n"
    "  position   print the position and its moves\n"
    "  q          leave the review\n";

// After the last comes the first.
std::size_t next_mistake(const Review& review, std::size_t turn) {
  for (std::size_t step = 0; step < review.moves.size(); ++step) {
    const std::size_t ply = (turn + step) % review.moves.size();
    if (review.moves[ply].verdict != Verdict::kOk) return ply + 1;
  }
  throw InputError("No mistake was found");
}

std::size_t turn_meant_by(const std::string& command, const Review& review, std::size_t turn) {
  if (command.empty() || command == "n" || command == "next") {
    if (turn == review.moves.size()) throw InputError("This is the last turn");
    return turn + 1;
  }
  if (command == "p" || command == "previous" || command == "back") {
    if (turn == 0) throw InputError("This is the start");
    return turn - 1;
  }
  if (command == "m" || command == "mistake") return next_mistake(review, turn);
  if (command == "board" || command == "layout") return turn;
  if (std::isdigit(static_cast<unsigned char>(command[0])) == 0)
    throw InputError("{} is not a command of the review; 'help' lists them", quote(command));
  return with_origin("Turn", [&] { return parse_integer(command, 0, std::ssize(review.moves)); });
}

}  // namespace

Review review_aloud(const History& history, ReviewJob job, const Style& style,
                    const Prompt& prompt) {
  ReviewOptions& options = job.options;
  options.has_waited_enough = [&] { return prompt.has_typed_ahead(); };
  options.on_early_result = [&](const Review& early) {
    fmt::print(
        "\nAt first sight:\n\n{}{}", review_summary(early, style),
        paragraph(fmt::format("Looking for a proof, for up to {:g} seconds.{}", options.seconds,
                              prompt.is_attended() ? " Press Enter to stop." : "")));
    std::fflush(stdout);
  };
  return review_game(history, job.analyst, options);
}

std::optional<std::size_t> step_through(const Review& review, Style style, Prompt& prompt) {
  fmt::print("\n{}", review_summary(review, style));
  fmt::print("{}", paragraph("At any turn, 'play' goes on from there and 'retry' from before it."));
  std::size_t turn = 0;
  while (const auto line = prompt.ask("Review (n next, p back, m mistake, help, q): ")) {
    const std::string command = lower_case(*line);
    if (command == "retry") return turn == 0 ? 0 : turn - 1;
    if (command == "play") {
      if (!review.history.first_plies(turn).is_over()) return turn;
      fmt::print("The game is over here; 'retry' plays the last move again.\n");
    } else if (command == "help" || command == "?" || command == "h") {
      fmt::print("{}", kReviewHelp);
    } else if (command == "summary" || command == "s") {
      fmt::print("\n{}", review_summary(review, style));
    } else if (command == "position") {
      fmt::print("{}", position_text(review.history.first_plies(turn)));
    } else if (succeeds_or_says_why([&] { turn = turn_meant_by(command, review, turn); })) {
      if (command == "layout") style = style.with_other_layout();
      fmt::print("\n{}", review_screen(review, turn, style));
    }
  }
  return std::nullopt;
}

}  // namespace qubic
