#include "cli/console/console_game.h"

#include <fmt/chrono.h>

#include <ctime>
#include <numeric>

#include "cli/installation.h"
#include "engine/rules/notation.h"
#include "play/advice.h"
#include "play/leaderboard.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return fmt::format("{:%Y-%m-%d}", local);
}

}  // namespace

ConsoleGame::ConsoleGame(const Game& game, GameRecord record, const std::array<Agent*, 2>& agents,
                         const ConsoleOptions& options, Prompt& prompt, std::uint64_t seed,
                         std::optional<Path> file)
    : game_(game),
      record_(std::move(record)),
      agents_(agents),
      options_(options),
      prompt_(prompt),
      remarks_(seed),
      view_(game, record_, options.style),
      file_(std::move(file)) {
  for (Agent* const agent : agents_) {
    if (agent != nullptr) agent->new_game(seed);
  }
  if (record_.start != Position()) why_unranked_ = "it started from a set position";
  if (file_) why_unranked_ = "it was continued from a file";
}

bool ConsoleGame::run() {
  fmt::print("\n{}", view_.title());
  if (!play_to_the_end()) return false;
  fmt::print("\n{}{}", news_, view_.ending());
  rank();
  return offer_another();
}

bool ConsoleGame::play_to_the_end() {
  const bool watching = agents_[0] != nullptr && agents_[1] != nullptr;
  while (!record_.history(game_).is_over()) {
    const Player mover = record_.mover_of(record_.turns.size());
    Agent* const agent = agents_[index_of(mover)];
    if (agent == nullptr || watching) {
      fmt::print("{}{}{}", record_.turns.empty() ? "" : "\n", view_.screen(),
                 std::exchange(news_, ""));
    }
    if (watching && !prompt_.pause(options_.watch_delay)) return false;
    if (agent != nullptr) {
      agent_turn(*agent);
    } else if (!human_turn()) {
      fmt::print("\n{}", view_.log_of_quitting(mover));
      return false;
    }
  }
  return true;
}

void ConsoleGame::agent_turn(Agent& agent) {
  const History history = record_.history(game_);
  if (!options_.quiet) news_ += fmt::format("Robot: \"{}\"\n", remarks_.next());
  std::fflush(stdout);
  const Stopwatch watch;
  const Move move = agent.choose(history, {}).move;
  record_.turns.push_back({move, watch.seconds()});
  news_ += fmt::format("{} plays {}.\n", view_.player(history.position().mover()),
                       format_move(game_, move));
}

bool ConsoleGame::human_turn() {
  const Rules& rules = game_.rules();
  const std::string form = rules.gravity ? fmt::format("1-{}", game_.board().stack_count())
                           : rules.dimensions == 3 ? "layer row column"
                                                   : "row column";
  const std::string question = fmt::format(
      "{} to move ({}{}, help, q): ", view_.player(record_.mover_of(record_.turns.size())), form,
      rules.wild ? " x|o" : "");
  const Stopwatch watch;
  while (const std::optional<std::string> line = prompt_.ask(question)) {
    try {
      if (obey(*line, watch.seconds()) == Next::kShowBoard) return true;
    } catch (const InputError& error) {
      fmt::print("{}.\n", error.what());
    }
  }
  return false;
}

ConsoleGame::Next ConsoleGame::obey(const std::string& line, double seconds) {
  const History history = record_.history(game_);
  const std::string command = lower_case(line);
  if (command.empty() || try_save(line)) return Next::kAskAgain;
  if (command == "board") return Next::kShowBoard;
  if (command == "help" || command == "?" || command == "h") {
    print_help();
  } else if (command == "threats") {
    fmt::print("{}", threats_text(game_, history.position()));
  } else if (command == "hint") {
    fmt::print("{}\n", hint_text(history));
    why_unranked_ = "a hint was used";
  } else if (command == "undo") {
    undo();
    return Next::kShowBoard;
  } else {
    record_.turns.push_back({parse_move(game_, history.position(), line), seconds});
    return Next::kShowBoard;
  }
  return Next::kAskAgain;
}

void ConsoleGame::undo() {
  for (std::size_t turn = record_.turns.size(); turn-- > 0;) {
    if (!record_.is_human(record_.mover_of(turn))) continue;
    news_ = fmt::format("Took back {}.\n", format_move(game_, record_.turns[turn].move));
    record_.turns.resize(turn);
    why_unranked_ = "a move was taken back";
    return;
  }
  throw InputError("There is no move of yours to take back");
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
      publish_file(path, record_.to_toml(game_));
      file_ = path;
      fmt::print("Saved. To {} {}\n",
                 record_.history(game_).is_over()
                     ? fmt::format("watch it: {} replay", launcher())
                     : fmt::format("go on later: {} play --load", launcher()),
                 printable(shell_word(path.string())));
    } catch (const Failure& error) {
      fmt::print("{}.\n", printable(error.what()));
    }
  }
  return true;
}

void ConsoleGame::rank() const {
  for (const Player seat : {Player::kFirst, Player::kSecond}) {
    if (!record_.is_human(seat) || record_.history(game_).outcome_for(seat) != Outcome::kWin)
      continue;
    if (why_unranked_) return fmt::print("This game is not ranked: {}.\n", *why_unranked_);
    const std::vector<double> times = record_.move_times(seat);
    try {
      const bool best = Leaderboard::of_this_user().record(
          {record_.names[index_of(seat)], game_.name(), record_.players[index_of(other(seat))],
           winners_score(times), static_cast<int>(times.size()),
           std::accumulate(times.begin(), times.end(), 0.0), today()});
      if (best) fmt::print("A personal best! See it with: {} leaderboard\n", launcher());
    } catch (const std::runtime_error& error) {
      fmt::print("The score was not recorded: {}\n", error.what());
    }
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
  const MoveSet moves = game_.legal_moves(record_.history(game_).position());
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
