#include "cli/console/console_puzzle.h"

#include "cli/console/advice_view.h"
#include "cli/console/game_view.h"
#include "engine/notation/move_spelling.h"
#include "engine/notation/notation.h"
#include "eval/pictures/board_view.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kPuzzleHelp =
    "  a move     try it\n"
    "  hint       tell the next move\n"
    "  solution   show the solution, and give up\n"
    "  next       skip this puzzle\n"
    "  threats    show both sides' open lines\n"
    "  board      show the board again\n"
    "  layout     stack the layers, or set them apart\n"
    "  position   print the position and its moves\n"
    "  q          quit\n";

}  // namespace

ConsolePuzzle::End ConsolePuzzle::run(const std::string& news) {
  show(news);
  const std::string question =
      fmt::format("{} to move ({}, solution, help, q): ", title_of(game_, puzzle_.position.mover()),
                  form_of_a_move(game_));
  while (const std::optional<std::string> line = prompt_.ask(question)) {
    std::optional<End> end;
    succeeds_or_says_why([&] { end = obey(*line); });
    if (end) return *end;
  }
  return End::kQuit;
}

std::optional<ConsolePuzzle::End> ConsolePuzzle::obey(const std::string& line) {
  const std::string command = lower_case(line);
  if (command == "solution" || command == "hint") is_spoilt_ = true;
  if (command == "solution")
    fmt::print("{}", paragraph("Solution: " + line_text(game_, attempt_.solution())));
  if (command == "solution" || command == "next" || command == "skip") return End::kLeft;
  if (command == "layout") style_ = style_.with_other_layout();
  if (command == "board" || command == "layout") {
    show("");
  } else if (command == "help" || command == "?" ||
             (command == "h" && !spelling_of(game_, command))) {
    fmt::print("{}", kPuzzleHelp);
  } else if (command == "hint") {
    fmt::print("Hint: {}.\n", format_move(game_, attempt_.solution()[0]));
  } else if (command == "threats") {
    fmt::print("{}", threats_text(attempt_.history(), style_));
  } else if (command == "position") {
    fmt::print("{}", position_text(attempt_.history()));
  } else if (!command.empty()) {
    return try_move(parse_move(game_, attempt_.history().position(), line));
  }
  return std::nullopt;
}

std::optional<ConsolePuzzle::End> ConsolePuzzle::try_move(Move move) {
  using enum PuzzleAttempt::Result;
  const auto [result, text, refutation] = attempt_.play(move);
  if (result == kWrong) {
    is_spoilt_ = true;
    fmt::print("{}", paragraph(text));
    return std::nullopt;
  }
  const History& history = attempt_.history();
  show(history.is_over() ? text + " " + finished_line_text(game_, history.position()) : text);
  if (result == kRight) return std::nullopt;
  if (!attempt_.solution().empty())
    fmt::print("{}",
               paragraph("The opponent's best try: " + line_text(game_, attempt_.solution())));
  return End::kSolved;
}

void ConsolePuzzle::show(const std::string& news) const {
  const std::string heading =
      fmt::format("Puzzle: {}, {}.", theme_names()[static_cast<std::size_t>(puzzle_.theme)],
                  difficulty_names()[static_cast<std::size_t>(puzzle_.difficulty(game_))]);
  fmt::print("\n{}",
             to_text(captioned(draw_marks(attempt_.history(), style_),
                               {heading, rule_of(game_), "", puzzle_.task(game_), "", news})));
}

}  // namespace qubic
