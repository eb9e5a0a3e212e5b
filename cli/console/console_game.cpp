#include "cli/console/console_game.h"

#include "api/host/host.h"
#include "cli/console/advice_view.h"
#include "cli/console/console_review.h"
#include "engine/notation/move_spelling.h"
#include "engine/notation/notation.h"
#include "eval/pictures/picture.h"
#include "play/user_files/leaderboard.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

ConsoleGame::ConsoleGame(Session& session, const Context& context, ConsoleOptions& options,
                         Prompt& prompt, std::uint64_t seed, const std::optional<Path>& file)
    : session_(session),
      record_(session.record()),
      game_(record_.game()),
      context_(context),
      options_(options),
      prompt_(prompt),
      remarks_(seed),
      file_(file) {}

bool ConsoleGame::run() {
  fmt::print("\n{}", view().title());
  while (play_to_the_end()) {
    fmt::print("\n{}{}", std::exchange(news_, ""), view().ending());
    rank();
    const Afterwards next = ask_what_next();
    if (next != Afterwards::kPlayOn) return next == Afterwards::kPlayAnother;
  }
  return false;
}

bool ConsoleGame::play_to_the_end() {
  while (!record_.is_over()) {
    const bool humans_turn = record_.is_human(session_.mover());
    if (humans_turn || session_.is_watched()) {
      fmt::print("{}{}{}", record_.plies() == 0 ? "" : "\n", view().screen(),
                 std::exchange(news_, ""));
    }
    if (session_.is_watched() && !prompt_.pause(options_.watch_delay)) return false;
    if (!humans_turn) {
      agent_turn();
    } else if (!human_turn()) {
      fmt::print("\n{}", view().log_of_quitting(session_.mover()));
      return false;
    }
  }
  return true;
}

void ConsoleGame::agent_turn() {
  const Player mover = session_.mover();
  if (!options_.quiet) news_ += paragraph(fmt::format("Robot: \"{}\"", remarks_.next()));
  std::fflush(stdout);
  session_.play_agents_move();
  news_ += record_.forfeit ? view().forfeit()
                           : fmt::format("{} plays {}.\n", view().player(mover),
                                         format_move(game_, record_.history.moves().back()));
}

bool ConsoleGame::human_turn() {
  const std::string question = fmt::format(
      "{} to move ({}, help, q): ", view().player(session_.mover()), form_of_a_move(game_));
  const Stopwatch watch;
  while (const std::optional<std::string> line = prompt_.ask(question)) {
    Next next = Next::kAskAgain;
    succeeds_or_says_why([&] { next = obey(*line, watch.seconds()); });
    if (next == Next::kShowBoard) return true;
  }
  return false;
}

ConsoleGame::Next ConsoleGame::obey(const std::string& line, double seconds) {
  const Position position = record_.history.position();
  const std::string command = lower_case(line);
  if (command.empty() || obey_at_any_time(line)) return Next::kAskAgain;
  if (command == "layout") options_.style = options_.style.with_other_layout();
  if (command == "board" || command == "layout") return Next::kShowBoard;
  if (command == "help" || command == "?" || (command == "h" && !spelling_of(game_, command))) {
    print_help();
  } else if (command == "threats") {
    fmt::print("{}", threats_text(record_.history, options_.style));
  } else if (command == "hint") {
    fmt::print("{}\n", hint_text(game_, session_.hint(context_.agents)));
  } else if (command == "review") {
    fmt::print("A game can be reviewed once it has ended.\n");
  } else if (command == "undo") {
    undo();
    return Next::kShowBoard;
  } else {
    session_.play(parse_move(game_, position, line), seconds);
    return Next::kShowBoard;
  }
  return Next::kAskAgain;
}

void ConsoleGame::undo() {
  news_ = fmt::format("Took back the move {}.\n", format_move(game_, session_.undo()));
}

bool ConsoleGame::obey_at_any_time(const std::string& line) {
  if (lower_case(line) != "position") return try_save(line);
  fmt::print("{}", position_text(record_.history));
  return true;
}

bool ConsoleGame::try_save(const std::string& line) {
  const std::vector<std::string_view> parts = words(line);
  if (parts.empty() || lower_case(parts[0]) != "save") return false;
  std::string name(trim(std::string_view(line).substr(parts[0].size())));
  if (name.size() > 1 && (name[0] == '"' || name[0] == '\'') && name.back() == name[0])
    name = name.substr(1, name.size() - 2);
  const Path path = name.empty() ? file_.path() : expand_home(name);
  try {
    if (path.empty()) throw InputError("Name a file, as in: save my-game.toml");
    file_.save(record_, path);
    fmt::print("Saved. To {} {}\n",
               record_.is_over()
                   ? fmt::format("watch it: {} replay", context_.host->launcher)
                   : fmt::format("go on later: {} play --load", context_.host->launcher),
               printable(shell_word(path.string())));
  } catch (const std::runtime_error& error) {
    fmt::print("{}\n", printable(error.what()));
  }
  return true;
}

void ConsoleGame::rank() const {
  if (const auto& reason = session_.why_unranked(); reason && session_.human_winner())
    fmt::print("This game is not ranked: {}.\n", *reason);
  const std::optional<RankedWin> win = session_.ranked_win();
  try {
    if (win && Leaderboard(user_data_directory()).record(LeaderboardEntry::for_win(record_, *win)))
      fmt::print("A personal best! See it with: {} leaderboard\n", context_.host->launcher);
  } catch (const std::runtime_error& error) {
    fmt::print("The score was not recorded: {}\n", printable(error.what()));
  }
}

ConsoleGame::Afterwards ConsoleGame::ask_what_next() {
  while (const auto line = prompt_.ask("Play again? (y, n, review, undo, save FILE): ")) {
    const std::string answer = lower_case(*line);
    if (answer == "y" || answer == "yes") return Afterwards::kPlayAnother;
    if (answer == "n" || answer == "no") break;
    if (answer == "review" || answer == "r") {
      if (review()) return Afterwards::kPlayOn;
    } else if (answer == "board") {
      fmt::print("{}", view().screen());
    } else if (answer == "undo") {
      if (succeeds_or_says_why([&] { undo(); })) return Afterwards::kPlayOn;
    } else if (!obey_at_any_time(*line)) {
      fmt::print("Please answer y, n, review, undo, board, position or save FILE.\n");
    }
  }
  return Afterwards::kLeave;
}

// Returns whether they chose to play on from an earlier turn.
bool ConsoleGame::review() {
  const Request by_default({review_options(), {}, Options::Spelling::kFlags}, context_);
  const Review review = review_aloud(record_.history, {by_default, game_}, options_.style, prompt_);
  const std::optional<std::size_t> plies = step_through(review, options_.style, prompt_);
  if (plies) session_.rewind_to(*plies);
  return plies.has_value();
}

void ConsoleGame::print_help() const {
  const MoveSet moves = game_.legal_moves(record_.history.position());
  fmt::print("{}", view().title());
  fmt::print(
      "  {:<10} make that move{}\n"
      "  hint       suggest a move (unranks the game)\n"
      "  undo       take back your last move (likewise)\n"
      "  threats    show both sides' open lines\n"
      "  board      show the board; [X] is the last move\n"
      "  layout     stack the layers, or set them apart\n"
      "  position   print the position and its moves\n"
      "  save FILE  save the game\n"
      "  q          quit\n",
      format_move(game_, moves[moves.size() / 2]),
      game_.rules().gravity ? ", down that column" : "");
}

}  // namespace qubic
