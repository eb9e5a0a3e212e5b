#include <algorithm>
#include <cstdlib>
#include <random>

#include "cli/commands/commands.h"
#include "cli/console/console_game.h"
#include "engine/rules/notation.h"
#include "eval/agents/registry.h"
#include "support/core/error.h"
#include "support/core/spec.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// Someone who plays, in whichever seat.
struct Participant {
  std::string spec;
  std::string name;
  std::unique_ptr<Agent> agent;  // None for a person.
};

using Participants = std::array<Participant, 2>;

std::string spec_for_level(const Arguments& arguments, const Rules& rules) {
  const std::vector<std::string> specs{"heuristic", "rollout:sims=400", "threat",
                                       default_agent_spec(rules)};
  const std::size_t expert = specs.size() - 1;
  const std::size_t level = arguments.choice("level", {"easy", "medium", "hard", "expert"})
                                .value_or(rules == Rules::parse("tic-tac-pro") ? 0 : expert);
  if (level == expert && !shipped_model(rules)) {
    fmt::print("No model is shipped for this game, so your opponent is '{}'.\n", specs[level]);
  }
  return specs[level];
}

Participant participant(const Game& game, const std::string& spec, std::string human_name) {
  if (lower_case(trim(spec)) == kHuman) return {std::string(kHuman), std::move(human_name)};
  const AgentFactory factory = load_agent(game, spec);
  return {factory.spec, factory.name, factory.create()};
}

// With one agent or none named, the first participant is the person at the console.
Participants new_participants(const Arguments& arguments, const Game& game) {
  std::vector<std::string> specs = arguments.all("agent");
  if (specs.size() > 2) throw InputError("--agent: give one to play against, or two to watch");
  if (specs.empty()) specs.push_back(spec_for_level(arguments, game.rules()));
  if (specs.size() == 1) specs.emplace(specs.begin(), kHuman);

  std::vector<std::string> names = arguments.all("name");
  if (std::ssize(names) > std::ranges::count(specs, kHuman, lower_case))
    throw InputError("--name: there are more names than people playing");
  const char* const user = std::getenv("USER");
  if (names.empty()) names.emplace_back(user != nullptr && *user != '\0' ? user : "player");
  names.emplace_back("guest");
  Participant first = participant(game, specs[0], names[0]);
  Participant second = participant(game, specs[1], names[first.agent ? 0 : 1]);
  return {std::move(first), std::move(second)};
}

Participants saved_participants(const Arguments& arguments, const Game& game,
                                const GameRecord& saved) {
  const auto in_seat = [&](Player seat) {
    const int index = index_of(seat);
    if (!saved.is_human(seat) && arguments.has("level"))
      return participant(game, spec_for_level(arguments, game.rules()), "");
    if (!saved.is_human(seat) && arguments.has("agent"))
      return participant(game, arguments.required_text("agent"), "guest");
    return with_origin(arguments.required_text("load"), [&] {
      // The file may come from someone else.
      if (AgentSpec(saved.players[index]).kind() == "ugi") {
        throw InputError("a saved game may not start a program; name the engine with --agent");
      }
      return participant(game, saved.players[index], saved.names[index]);
    });
  };
  return {in_seat(Player::kFirst), in_seat(Player::kSecond)};
}

std::optional<char> ask_marker(const Game& game, const Participants& participants, Prompt& prompt) {
  const std::string who = participants[1].agent ? "" : printable(participants[0].name) + ": ";
  const std::string question =
      fmt::format("{}Choose your marker, X or O ({} moves first, q quits): ", who,
                  marker(letter_of(game, Player::kFirst)));
  while (const std::optional<std::string> line = prompt.ask(question)) {
    const std::string answer = lower_case(*line);
    if (answer == "x" || answer == "o") return answer[0];
    fmt::print("Please type X or O.\n");
  }
  fmt::print("The human quit.\n");
  return std::nullopt;
}

ExitStatus run_play(const Arguments& arguments) {
  arguments.forbid_both("agent", "level");
  for (const char* flag : {"position", "as", "name"}) arguments.forbid_both("load", flag);
  std::optional<Path> file = arguments.text("load");
  GameRecord record = file ? GameRecord::load(*file) : GameRecord{.rules = arguments.rules()};
  if (arguments.has("game") && arguments.rules() != record.rules) {
    throw InputError("--game: the saved game is {}", record.rules.name());
  }
  const Game game(record.rules);
  if (!file) record.start = arguments.unfinished_position(game);
  const ConsoleOptions options{Style::from(arguments), arguments.has("quiet"),
                               arguments.real("delay", 0, 3600).value_or(1)};
  const std::optional<std::size_t> as = arguments.choice("as", {"x", "o"});
  const std::uint64_t seed = arguments.seed().value_or(std::random_device()());
  const Participants participants =
      file ? saved_participants(arguments, game, record) : new_participants(arguments, game);
  const bool chooses_marker = !file && arguments.all("agent").size() < 2;
  if (as && !chooses_marker) throw InputError("--as does not apply: the first --agent moves first");

  Prompt prompt;
  for (int number = 0;; ++number) {
    bool swapped = false;
    if (chooses_marker) {
      const std::optional<char> letter = as ? "xo"[*as] : ask_marker(game, participants, prompt);
      if (!letter) break;
      swapped = *letter != letter_of(game, Player::kFirst);
    }
    std::array<Agent*, 2> agents{};
    for (std::size_t seat = 0; seat < agents.size(); ++seat) {
      const Participant& sitter = participants[swapped ? 1 - seat : seat];
      record.players[seat] = sitter.spec;
      record.names[seat] = sitter.name;
      agents[seat] = sitter.agent.get();
    }
    if (!ConsoleGame(game, record, agents, options, prompt, seed + number, file).run()) break;
    record.turns.clear();
    file.reset();
  }
  return ExitStatus::kDone;
}

}  // namespace

Command play_command() {
  return {"play",
          "Play in the console, or watch two agents",
          {},
          {{"agent", "SPEC",
            "your opponent, or 'human' for a second person; give two to watch them", true},
           {"level", "LEVEL", "easy, medium, hard or expert, instead of --agent"},
           {"as", "x|o", "your marker, so that you are not asked"},
           {"name", "NAME", "your name on the leaderboard; repeat for a second person", true},
           {"load", "FILE", "continue a saved game"},
           {"quiet", "", "drop the robot's remarks"},
           {"delay", "SECONDS", "the pause between moves when watching (default 1)"},
           kGameFlag,
           kPositionFlag,
           kColorFlag,
           kSeedFlag},
          run_play};
}

}  // namespace qubic
