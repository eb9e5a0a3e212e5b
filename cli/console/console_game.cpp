#include "cli/console/console_game.h"

#include "cli/console/advice_view.h"
#include "cli/installation.h"
#include "engine/rules/notation.h"
#include "play/leaderboard.h"
#include "play/saved_game.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

ConsoleGame::ConsoleGame(Session& session, const Context& context, const ConsoleOptions& options,
                         Prompt& prompt, std::uint64_t seed, std::optional<Path> file)
    : session_(session),
      record_(session.record()),
      game_(record_.game()),
      context_(context),
      options_(options),
      prompt_(prompt),
      remarks_(seed),
      view_(record_, options.style),
      file_(std::move(file)) {}

bool ConsoleGame::run() {
  fmt::print("\n{}", view_.title());
  if (!play_to_the_end()) return false;
  fmt::print("\n{}{}", news_, view_.ending());
  rank();
  return offer_another();
}

bool ConsoleGame::play_to_the_end() {
  while (!record_.is_over()) {
    const bool humans_turn = record_.is_human(session_.mover());
    if (humans_turn || session_.is_watched()) {
      fmt::print("{}{}{}", record_.plies() == 0 ? "" : "\n", view_.screen(),
                 std::exchange(news_, ""));
    }
    if (session_.is_watched() && !prompt_.pause(options_.watch_delay)) return false;
    if (!humans_turn) {
      agent_turn();
    } else if (!human_turn()) {
      fmt::print("\n{}", view_.log_of_quitting(session_.mover()));
      return false;
    }
  }
  return true;
}

void ConsoleGame::agent_turn() {
  const Player mover = session_.mover();
  if (!options_.quiet) news_ += fmt::format("Robot: \"{}\"\n", remarks_.next());
  std::fflush(stdout);
  session_.play_agents_move();
  news_ += record_.forfeit ? view_.forfeit()
                           : fmt::format("{} plays {}.\n", view_.player(mover),
                                         format_move(game_, record_.history.moves().back()));
}

bool ConsoleGame::human_turn() {
  const Rules& rules = game_.rules();
  const std::string form = rules.gravity ? fmt::format("1-{}", game_.board().stack_count())
                           : rules.dimensions() == 3 ? "layer row column"
                                                     : "row column";
  const std::string question =
      fmt::format("{} to move ({}{}, help, q): ", view_.player(session_.mover()), form,
                  rules.wild ? " x|o" : "");
  const Stopwatch watch;
  while (const std::optional<std::string> line = prompt_.ask(question)) {
    try {
      if (obey(*line, watch.seconds()) == Next::kShowBoard) return true;
    } catch (const InputError& error) {
      fmt::print("{}.\n", printable(error.what()));
    }
  }
  return false;
}

ConsoleGame::Next ConsoleGame::obey(const std::string& line, double seconds) {
  const Position position = record_.history.position();
  const std::string command = lower_case(line);
  if (command.empty() || try_save(line)) return Next::kAskAgain;
  if (command == "board") return Next::kShowBoard;
  if (command == "help" || command == "?" || command == "h") {
    print_help();
  } else if (command == "threats") {
    fmt::print("{}", threats_text(game_, position));
  } else if (command == "hint") {
    fmt::print("{}\n", hint_text(game_, session_.hint(context_.agents)));
  } else if (command == "undo") {
    news_ = fmt::format("Took back {}.\n", format_move(game_, session_.undo()));
    return Next::kShowBoard;
  } else {
    session_.play(parse_move(game_, position, line), seconds);
    return Next::kShowBoard;
  }
  return Next::kAskAgain;
}

bool ConsoleGame::try_save(const std::string& line) {
  const std::vector<std::string_view> parts = words(line);
  if (parts.empty() || lower_case(parts[0]) != "save") return false;
  std::string name(trim(std::string_view(line).substr(parts[0].size())));
  if (name.size() > 1 && (name[0] == '"' || name[0] == '\'') && name.back() == name[0])
    name = name.substr(1, name.size() - 2);
  const Path path = name.empty() ? file_.value_or(Path()) : expand_home(name);
  std::error_code unusable;
  if (path.empty()) {
    fmt::print("Name a file, as in: save my-game.toml\n");
  } else if (path != file_ && std::filesystem::exists(path, unusable)) {
    fmt::print("{} exists already; choose another name.\n", quote(path.string()));
  } else {
    try {
      publish_file(path, encode_saved_game(record_));
      file_ = path;
      fmt::print("Saved. To {} {}\n",
                 record_.is_over() ? fmt::format("watch it: {} replay", launcher())
                                   : fmt::format("go on later: {} play --load", launcher()),
                 printable(shell_word(path.string())));
    } catch (const Failure& error) {
      fmt::print("{}.\n", printable(error.what()));
    }
  }
  return true;
}

void ConsoleGame::rank() const {
  const std::optional<Player> winner = session_.human_winner();
  if (!winner) return;
  if (const auto& reason = session_.why_unranked())
    return fmt::print("This game is not ranked: {}.\n", *reason);
  try {
    if (Leaderboard(user_data_directory()).record(LeaderboardEntry::for_win(record_, *winner)))
      fmt::print("A personal best! See it with: {} leaderboard\n", launcher());
  } catch (const std::runtime_error& error) {
    fmt::print("The score was not recorded: {}\n", printable(error.what()));
  }
}

bool ConsoleGame::offer_another() {
  while (const std::optional<std::string> line = prompt_.ask("Play again? (y, n, save FILE): ")) {
    const std::string answer = lower_case(*line);
    if (answer == "y" || answer == "yes") return true;
    if (answer == "n" || answer == "no") break;
    if (!try_save(*line)) fmt::print("Please answer y, n or save FILE.\n");
  }
  return false;
}

void ConsoleGame::print_help() const {
  const MoveSet moves = game_.legal_moves(record_.history.position());
  fmt::print("{}", view_.title());
  fmt::print(
      "  {:<10} make that move{}\n"
      "  hint       suggest a move (the game is then not ranked)\n"
      "  undo       take back your last move (likewise)\n"
      "  threats    list both sides' open lines\n"
      "  board      show the board again: [X] is the last move, *X* a finished line\n"
      "  save FILE  save the game\n"
      "  q          quit\n",
      format_move(game_, moves[moves.size() / 2]),
      game_.rules().gravity ? ": the marker drops down that column" : "");
}

}  // namespace qubic
