#include "eval/outside_engines/outside_agent.h"

#include <limits>
#include <utility>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr double kMovetimeMargin = 1;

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

OutsideAgent::Setup OutsideAgent::Setup::read(Spec& spec, std::optional<Budget> own_limit,
                                              std::shared_ptr<ProtocolLog> log) {
  Setup setup{.own_limit = std::move(own_limit), .log = std::move(log)};
  setup.timeout_seconds = spec.real("timeout", 0.001, 86'400).value_or(setup.timeout_seconds);
  const std::optional<std::string> command = spec.text(spec.has("cmd") ? "cmd" : "command");
  const Path directory = expand_home(spec.text("dir").value_or(""));
  spec.finish();
  if (!command) throw InputError("command= is required");
  setup.command = CommandLine::parse(*command, directory);
  setup.name = spec.text("name").value_or(setup.command.program.filename());
  return setup;
}

AgentFactory OutsideAgent::Setup::factory(std::function<std::unique_ptr<Agent>()> create) const {
  return {.traits = {.own_limit = own_limit},
          .engine_files = command.files(),
          .create = std::move(create)};
}

void OutsideAgent::new_game(std::uint64_t seed) {
  Agent::new_game(seed);
  knows_of_game_ = false;
}

void OutsideAgent::prepare(const History& history, const Limits& limits) {
  talking_to(engine_, [&] {
    const bool is_new = !engine_;
    if (is_new) start(limits.monitor);
    if (!std::exchange(knows_of_game_, true) || is_new) announce_game(limits.monitor);
    get_ready(history, in_force(limits));
  });
}

Decision OutsideAgent::choose(const History& history, const Limits& limits) {
  assert(engine_);
  return talking_to(engine_, [&] { return search(history, in_force(limits)); });
}

void OutsideAgent::start(const Monitor& monitor) {
  with_origin("engine " + quote(setup_.name), [&] {
    try {
      engine_.emplace(setup_.command, setup_.name, setup_.log, command_to_quit_);
      greet(monitor);
    } catch (const Forfeit& failure) {
      throw InputError("it did not start, but {}", failure.what());
    }
  });
}

void OutsideAgent::await_reply(const EngineConnection::Answer& answer, const Monitor& monitor) {
  engine_->await(answer, setup_.timeout_seconds, monitor);
}

double OutsideAgent::await_move(EngineConnection::Answer answer, const Limits& limits,
                                Player mover) {
  if (limits.clocks || limits.seconds) answer.reason_if_late = "lost on time";
  return engine_->await(answer, longest_search(limits, mover), limits.monitor);
}

void OutsideAgent::forfeit_for_illegal_move(std::string_view move, std::string_view why) {
  engine_->forfeit("played an illegal move",
                   fmt::format("the illegal move {}: {}", quote(move), why));
}

Limits OutsideAgent::in_force(Limits limits) const {
  if (!limits.any() && setup_.own_limit) {
    limits.seconds = setup_.own_limit->seconds;
    if (!limits.seconds) limits.nodes = setup_.own_limit->nodes;
  }
  return limits;
}

double OutsideAgent::longest_search(const Limits& limits, Player mover) const {
  if (limits.clocks)
    return limits.clocks->left[index_of(mover)] + limits.margin.value_or(Clocks::kGraceSeconds);
  if (limits.seconds) return *limits.seconds + limits.margin.value_or(kMovetimeMargin);
  return limits.nodes == Budget::kUnlimited ? std::numeric_limits<double>::infinity()
                                            : setup_.timeout_seconds;
}

}  // namespace qubic
