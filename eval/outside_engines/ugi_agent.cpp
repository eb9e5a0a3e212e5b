#include "eval/outside_engines/ugi_agent.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "engine/notation/notation.h"
#include "eval/agents/registry.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr double kMovetimeMargin = 1;
constexpr double kDefaultMovetime = 0.1;

std::string position_command(const History& history) {
  const Game& game = history.game();
  std::string command = history.start() == Position()
                            ? "position startpos"
                            : "position fen " + format_position(game, history.start());
  return history.moves().empty() ? command
                                 : command + " moves " + format_moves(game, history.moves());
}

// The protocol wants a limit, and engines take one of 0 for none.
std::string go_command(const Limits& limits, Player mover) {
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
    add_time("movetime", limits.seconds.value_or(kDefaultMovetime));
  if (const std::optional<Clocks>& clocks = limits.clocks) {
    add_time("p1time", clocks->left[0]);
    add_time("p2time", clocks->left[1]);
    if (clocks->increment[0] > 0) add_time("p1inc", clocks->increment[0]);
    if (clocks->increment[1] > 0) add_time("p2inc", clocks->increment[1]);
    if (clocks->period_moves > 0) add("movestogo", clocks->moves_to_go(mover));
  }
  return command;
}

// Whatever goes wrong leaves no connection behind.
template <typename Talk>
auto talking_to(std::optional<EngineConnection>& engine, Talk talk) {
  try {
    return talk();
  } catch (...) {
    engine.reset();
    throw;
  }
}

}  // namespace

AgentFactory UgiAgent::load(const std::shared_ptr<ProtocolLog>& log, const Game& game, Spec& spec) {
  Setup setup{.options = spec.with_prefix("option."),
              .own_limit = read_simulations_or_movetime(spec),
              .log = log};
  setup.timeout_seconds = spec.real("timeout", 0.001, 86'400).value_or(setup.timeout_seconds);
  const std::optional<std::string> command = spec.text(spec.has("cmd") ? "cmd" : "command");
  const Path directory = expand_home(spec.text("dir").value_or(""));
  spec.finish();
  if (!command) throw InputError("command= is required");
  setup.command = CommandLine::parse(*command, directory);
  setup.name = spec.text("name").value_or(setup.command.program.filename());
  return {.traits = {.own_limit = setup.own_limit},
          .engine_files = setup.command.files(),
          .create = [&game, setup] { return std::make_unique<UgiAgent>(game, setup); }};
}

void UgiAgent::new_game(std::uint64_t seed) {
  Agent::new_game(seed);
  knows_of_game_ = false;
}

void UgiAgent::prepare(const History& history, const Limits& limits) {
  talking_to(engine_, [&] {
    if (!engine_) with_origin("engine " + quote(setup_.name), [&] { start(limits.monitor); });
    const Limits own = in_force(limits);
    const LimitSource source = !own.any()       ? LimitSource::kOwn
                               : own.nodes == 0 ? LimitSource::kNoSearch
                                                : LimitSource::kGo;
    if (std::exchange(limit_source_, source) != source)
      offer_option(kLimitOption, limit_source_names()[static_cast<int>(source)]);
    if (!std::exchange(knows_of_game_, true)) announce_game(limits.monitor);
    engine_->send(position_command(history));
    wait_until_ready(limits.monitor);
  });
}

void UgiAgent::start(const Monitor& monitor) {
  options_ = {};
  limit_source_ = LimitSource::kGo;
  knows_of_game_ = false;
  try {
    engine_.emplace(setup_.command, setup_.name, setup_.log);
    engine_->send("ugi");
    engine_->await("ugiok", setup_.timeout_seconds, monitor,
                   [&](const EngineConnection::Words& line) {
                     if (line[0] == "option") options_.declare(line);
                   });
    offer_option("game", game_.name());
    for (const auto& [name, value] : setup_.options)
      engine_->send(options_.command_to_set(name, value));
    wait_until_ready(monitor);
  } catch (const Forfeit& failure) {
    throw InputError("it did not start, but {}", failure.what());
  }
}

void UgiAgent::announce_game(const Monitor& monitor) {
  if (options_.has("seed")) offer_option("seed", options_.fitting_seed(seed()));
  engine_->send("uginewgame");
  wait_until_ready(monitor);
}

// Sets an option if the engine has it, and the user has not set it.
void UgiAgent::offer_option(std::string_view name, std::string_view value) {
  const auto is_this = [&](const auto& option) { return option.first == keyword(name); };
  if (options_.has(name) && std::ranges::none_of(setup_.options, is_this))
    engine_->send(options_.command_to_set(name, value));
}

void UgiAgent::wait_until_ready(const Monitor& monitor) {
  engine_->send("isready");
  engine_->await("readyok", setup_.timeout_seconds, monitor);
}

Limits UgiAgent::in_force(Limits limits) const {
  if (!limits.any() && setup_.own_limit) {
    limits.seconds = setup_.own_limit->seconds;
    if (!limits.seconds) limits.nodes = setup_.own_limit->nodes;
  }
  return limits;
}

double UgiAgent::longest_search(const Limits& limits, Player mover) const {
  if (limits.clocks)
    return limits.clocks->left[index_of(mover)] + limits.margin.value_or(Clocks::kGraceSeconds);
  if (limits.seconds) return *limits.seconds + limits.margin.value_or(kMovetimeMargin);
  return limits.nodes == Budget::kUnlimited ? std::numeric_limits<double>::infinity()
                                            : setup_.timeout_seconds;
}

Decision UgiAgent::choose(const History& history, const Limits& limits) {
  assert(engine_);
  const Limits own = in_force(limits);
  const Player mover = history.position().mover();
  Decision decision;
  std::string answer;
  const auto on_line = [&](const EngineConnection::Words& line) {
    if (line[0] == "bestmove" && line.size() > 1) answer = line[1];
    const auto nodes = std::ranges::find(line, "nodes");
    if (line[0] != "info" || line.end() - nodes < 2 || line[1] == "string") return;
    std::uint32_t count = 0;
    std::from_chars(nodes[1].begin(), nodes[1].end(), count);
    decision.simulations = count;
  };
  return talking_to(engine_, [&] {
    engine_->send(go_command(own, mover));
    decision.seconds =
        engine_->await("bestmove", longest_search(own, mover), limits.monitor, on_line,
                       own.clocks || own.seconds ? "lost on time" : "stalled");
    try {
      decision.move = parse_move(game_, history.position(), answer);
    } catch (const InputError& error) {
      engine_->forfeit("played an illegal move",
                       fmt::format("the illegal move {}: {}", quote(answer), error.what()));
    }
    return decision;
  });
}

}  // namespace qubic
