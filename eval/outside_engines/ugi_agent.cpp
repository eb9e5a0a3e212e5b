#include "eval/outside_engines/ugi_agent.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/notation/notation.h"
#include "eval/agents/registry.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string position_command(const History& history) {
  const Game& game = history.game();
  std::string command = history.start() == Position()
                            ? "position startpos"
                            : "position fen " + format_position(game, history.start());
  return history.moves().empty() ? command
                                 : command + " moves " + format_moves(game, history.moves());
}

// The protocol wants a limit, and engines take one of 0 for none.
std::string go_command(const Limits& limits, Player mover, double default_movetime) {
  if (limits.nodes == Budget::kUnlimited) return "go infinite";
  std::string command = "go";
  const auto add = [&](std::string_view name, std::int64_t value) {
    command += fmt::format(" {} {}", name, std::max<std::int64_t>(value, 1));
  };
  const auto add_time = [&](std::string_view name, double seconds) {
    add(name, std::llround(1000 * seconds));
  };
  if (limits.nodes) add("nodes", *limits.nodes);
  if (limits.seconds || !limits.any())
    add_time("movetime", limits.seconds.value_or(default_movetime));
  if (const std::optional<Clocks>& clocks = limits.clocks) {
    add_time("p1time", clocks->left[0]);
    add_time("p2time", clocks->left[1]);
    if (clocks->increment[0] > 0) add_time("p1inc", clocks->increment[0]);
    if (clocks->increment[1] > 0) add_time("p2inc", clocks->increment[1]);
    if (clocks->period_moves > 0) add("movestogo", clocks->moves_to_go(mover));
  }
  return command;
}

}  // namespace

AgentFactory UgiAgent::load(const std::shared_ptr<ProtocolLog>& log, const Game& game, Spec& spec) {
  const OptionValues settings = spec.with_prefix("option.");
  const Setup setup = Setup::read(spec, read_simulations_or_movetime(spec), log);
  return setup.factory(
      [&game, setup, settings] { return std::make_unique<UgiAgent>(game, setup, settings); });
}

void UgiAgent::greet(const Monitor& monitor) {
  options_ = {};
  limit_source_ = LimitSource::kGo;
  engine().send("ugi");
  bool is_ours = false;
  const auto is_last = [&](const EngineConnection::Words& line) {
    if (line.size() > 2 && line[0] == "id" && line[1] == "name") is_ours = line[2] == "qubic";
    if (line[0] == "option") options_.declare(line);
    return line[0] == "ugiok";
  };
  await_reply({"ugiok", is_last}, monitor);
  offer_option("game", game().name());
  for (const auto& [name, value] : settings_) engine().send(options_.command_to_set(name, value));

  // The protocol has no refusal, but our engines say so, as when they cannot play the game.
  std::string refusal;
  const auto is_ready = [&](const EngineConnection::Words& line) {
    if (is_ours && line.size() > 3 && line[0] == "info" && line[2] == "error:")
      refusal = fmt::format("{}", fmt::join(line.begin() + 3, line.end(), " "));
    return line[0] == "readyok";
  };
  engine().send("isready");
  await_reply({"readyok", is_ready}, monitor);
  if (!refusal.empty()) engine().forfeit("refused the game or an option", printable(refusal));
}

void UgiAgent::announce_game(const Monitor& monitor) {
  if (options_.has("seed")) offer_option("seed", options_.fitting_seed(seed()));
  engine().send("uginewgame");
  wait_until_ready(monitor);
}

void UgiAgent::get_ready(const History& history, const Limits& limits) {
  const LimitSource source = !limits.any()       ? LimitSource::kOwn
                             : limits.nodes == 0 ? LimitSource::kNoSearch
                                                 : LimitSource::kGo;
  if (std::exchange(limit_source_, source) != source)
    offer_option(kLimitOption, limit_source_names()[static_cast<int>(source)]);
  engine().send(position_command(history));
  wait_until_ready(limits.monitor);
}

Decision UgiAgent::search(const History& history, const Limits& limits) {
  const Player mover = history.position().mover();
  Decision decision;
  std::string answer;
  const auto is_move = [&](const EngineConnection::Words& line) {
    const auto nodes = std::ranges::find(line, "nodes");
    if (line[0] == "info" && line.end() - nodes >= 2 && line[1] != "string") {
      std::uint32_t count = 0;
      std::from_chars(nodes[1].begin(), nodes[1].end(), count);
      decision.simulations = count;
    }
    if (line[0] == "bestmove" && line.size() > 1) answer = line[1];
    return line[0] == "bestmove";
  };
  engine().send(go_command(limits, mover, kDefaultMovetime));
  decision.seconds =
      await_move({.name = "bestmove", .is_in = is_move, .command_to_hurry = "stop"}, limits, mover);
  try {
    decision.move = parse_move(game(), history.position(), answer);
  } catch (const InputError& error) {
    forfeit_for_illegal_move(answer, error.what());
  }
  return decision;
}

// Sets an option if the engine has it, and the user has not set it.
void UgiAgent::offer_option(std::string_view name, std::string_view value) {
  const auto is_this = [&](const auto& option) { return option.first == keyword(name); };
  if (options_.has(name) && std::ranges::none_of(settings_, is_this))
    engine().send(options_.command_to_set(name, value));
}

void UgiAgent::wait_until_ready(const Monitor& monitor) {
  engine().send("isready");
  await_reply({"readyok", [](const auto& line) { return line[0] == "readyok"; }}, monitor);
}

}  // namespace qubic
