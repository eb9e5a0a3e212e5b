#include "python/native/players.h"

#include "engine/notation/notation.h"
#include "eval/agents/built_in_agents.h"
#include "python/native/networks.h"
#include "train/self_play/shared_batches.h"

namespace qubic {
namespace {

class FunctionAgent final : public Agent {
 public:
  FunctionAgent(Call& call, SharedGame game, py::handle function)
      : call_(call), game_(std::move(game)), function_(function) {}

  Decision choose(const History& history, const Limits& /*limits*/) override {
    std::string answer;
    double seconds = 0;  // Without the wait for its turn in Python.
    call_.in_python([&] {
      const Stopwatch watch;
      const py::object move = call_python(function_, GamePosition{game_, history.position()});
      seconds = watch.seconds();
      // None gives the game up, as any illegal move does.
      answer =
          move.is_none() ? "None" : with_origin("the agent", [&] { return move_name_in(move); });
    });
    try {
      return {.move = parse_move(*game_, history.position(), answer), .seconds = seconds};
    } catch (const InputError& error) {
      throw Forfeit("played an illegal move", error.what());
    }
  }

 private:
  Call& call_;
  SharedGame game_;
  py::handle function_;
};

}  // namespace

std::string Players::enlist(py::handle agent) {
  if (py::isinstance<py::str>(agent)) return agent.cast<std::string>();
  entrants_.push_back({hold(agent.attr("function")),
                       agent.attr("simulations").cast<std::optional<std::int64_t>>(),
                       agent.attr("repeatable").cast<bool>()});
  std::string spec = fmt::format("python:number={},name={}", entrants_.size(),
                                 Spec::quote_value(agent.attr("name").cast<std::string>()));
  for (const auto& [key, value] :
       agent.attr("options").cast<std::vector<std::pair<std::string, std::string>>>())
    spec += fmt::format(",{}={}", key, Spec::quote_value(value));
  return spec;
}

void Players::add_to(AgentRegistry& registry, std::optional<Rules> only_game) {
  if (entrants_.empty()) return;
  registry.add({"python", [this, only_game](const Game& game, Spec& spec) {
                  if (only_game && only_game != game.rules())
                    throw InputError("it plays only {}", only_game->name());
                  const auto number = spec.integer("number", 1, std::ssize(entrants_));
                  return load(game, entrants_[number.value_or(1) - 1], spec);
                }});
}

AgentFactory Players::load(const Game& game, const Entrant& entrant, Spec& spec) {
  // Python may keep a position, and with it the game, for longer than the call lasts.
  AgentFactory factory{.create = [this, &entrant, lasting = std::make_shared<Game>(game.rules())] {
    return std::make_unique<FunctionAgent>(call_, lasting, *entrant.function);
  }};
  if (entrant.simulations) {
    factory = evaluator_agent(
        game, sharing_batches(std::make_unique<PythonEvaluator>(call_, game, entrant.function)),
        *entrant.simulations, spec);
  }
  factory.traits.repeatable = entrant.repeatable;
  factory.traits.is_unrecorded = true;
  return factory;
}

}  // namespace qubic
