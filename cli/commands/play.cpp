#include <algorithm>

#include "api/host/host.h"
#include "cli/commands/commands.h"
#include "cli/console/console_game.h"
#include "cli/console/players.h"
#include "cli/console/style_options.h"
#include "engine/notation/notation.h"
#include "eval/installed/installed_agents.h"
#include "play/user_files/save_file.h"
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

Participant participant(const AgentRegistry& agents, const Game& game, const std::string& spec,
                        std::string human_name) {
  if (keyword(spec) == kHuman) return {std::string(kHuman), std::move(human_name)};
  const AgentFactory factory = agents.load(game, spec);
  return {factory.spec, factory.name, factory.create()};
}

// With one agent or none named, the first participant is the person at the console.
Participants new_participants(const Request& request, const AgentRegistry& agents,
                              const Game& game) {
  std::vector<std::string> specs = request.all("agent");
  if (specs.size() > 2) throw InputError("--agent: give one to play against, or two to watch");
  if (specs.empty()) specs.push_back(opponents_spec(request, game));
  if (specs.size() == 1) specs.emplace(specs.begin(), kHuman);

  std::vector<std::string> names = request.all("name");
  if (std::ssize(names) > std::ranges::count(specs, kHuman, lower_case))
    throw InputError("--name: there are more names than people playing");
  if (names.empty()) names.push_back(user_name());
  names.emplace_back("guest");
  Participant first = participant(agents, game, specs[0], names[0]);
  Participant second = participant(agents, game, specs[1], names[first.agent ? 0 : 1]);
  return {std::move(first), std::move(second)};
}

Participants saved_participants(const Request& request, const AgentRegistry& agents,
                                const GameRecord& saved) {
  const Game& game = saved.game();
  const auto in_seat = [&](Player seat) {
    const GameRecord::Participant& player = saved.players[index_of(seat)];
    if (!saved.is_human(seat) && request.has("level"))
      return participant(agents, game, opponents_spec(request, game), "");
    if (!saved.is_human(seat) && request.has("agent"))
      return participant(agents, game, *request.text("agent"), "guest");
    return with_origin(*request.text("load"), [&] {
      // The file may come from someone else.
      if (starts_a_program(player.spec)) {
        throw InputError("a saved game may not start a program; name the engine with --agent");
      }
      return participant(agents, game, player.spec, player.name);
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

SavedGame game_to_play(const Request& request) {
  if (const auto file = request.text("load")) {
    SavedGame saved = load_saved_game(*file);
    if (request.has("game") && request.rules() != saved.game->rules())
      throw InputError("--game: the saved game is {}", saved.game->name());
    return saved;
  }
  auto game = std::make_unique<const Game>(request.rules());
  GameRecord record{History(*game, request.unfinished_position(*game))};
  return {std::move(game), std::move(record)};
}

void run_play(const Request& request) {
  const Context& context = request.context;
  request.forbid_both("agent", "level");
  for (const char* flag : {"position", "as", "name"}) request.forbid_both("load", flag);
  std::optional<Path> file = request.text("load");
  SavedGame start = game_to_play(request);
  const Game& game = *start.game;
  GameRecord& record = start.record;
  ConsoleOptions options{style_from(request), request.has("quiet"), *request.real("delay")};
  const std::optional<std::size_t> as = request.choice("as");
  const std::uint64_t seed = request.seed();
  const Participants participants = file ? saved_participants(request, context.agents, record)
                                         : new_participants(request, context.agents, game);
  const bool chooses_marker = !file && request.all("agent").size() < 2;
  if (as && !chooses_marker) throw InputError("--as does not apply: the first --agent moves first");

  Prompt prompt(context.monitor);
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
      record.players[seat] = {sitter.spec, sitter.name};
      agents[seat] = sitter.agent.get();
    }
    Session session(record, agents, seed + number, file.has_value(), context.monitor);
    if (!ConsoleGame(session, context, options, prompt, seed + number, file).run()) break;
    record = record.first_plies(0);
    file.reset();
  }
}

}  // namespace

Command play_command() {
  return {
      {"play",
       "Play in the console, or watch two agents",
       {},
       {Option::text("agent", "SPEC",
                     "your opponent, or 'human' for a second person; give two to watch them")
            .repeated(),
        level_option(), Option::choice("as", "your marker, so that you are not asked", {"x", "o"}),
        Option::text("name", "NAME", "your name on the leaderboard; repeat for a second person")
            .repeated(),
        Option::text("load", "FILE", "continue a saved game"),
        Option::a_switch("quiet", "drop the robot's remarks"), delay_option(), game_option(),
        position_option(), layout_option(), colour_option(), log_option(), new_seed_option()}},
      run_play};
}

}  // namespace qubic
