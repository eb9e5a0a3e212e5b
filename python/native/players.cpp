#include "python/native/players.h"

#include "engine/notation/notation.h"
#include "eval/agents/built_in_agents.h"
#include "python/native/arrays.h"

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

class OneAtATime final : public Evaluator {
 public:
  explicit OneAtATime(PythonEvaluator& shared) : shared_(shared) {}
  Evaluation evaluate(const Position& position) override { return shared_.evaluate_one(position); }

 private:
  PythonEvaluator& shared_;
};

}  // namespace

void PythonEvaluator::evaluate(std::span<const Position> positions,
                               std::span<Evaluation> evaluations) {
  call_.in_python([&] { ask_function(positions, evaluations); });
}

Evaluation PythonEvaluator::evaluate_one(const Position& position) {
  Evaluation evaluation;
  std::unique_lock lock(mutex_);
  waiting_.push_back(position);
  waiting_for_.push_back(&evaluation);
  lock.unlock();
  call_.in_python([this] {
    std::unique_lock taking(mutex_);
    const std::vector<Position> positions = std::exchange(waiting_, {});
    const std::vector<Evaluation*> answers = std::exchange(waiting_for_, {});
    taking.unlock();
    if (positions.empty()) return;
    std::vector<Evaluation> evaluations(positions.size());
    ask_function(positions, evaluations);
    for (std::size_t index = 0; index < answers.size(); ++index)
      *answers[index] = evaluations[index];
  });
  return evaluation;
}

void PythonEvaluator::ask_function(std::span<const Position> positions,
                                   std::span<Evaluation> evaluations) const {
  const auto [logits, chances] =
      call_python(function_, planes_of(game_, positions), legal_moves_of(game_, positions))
          .cast<std::pair<Floats, Floats>>();
  with_origin("the evaluator", [&] { read_evaluations(game_, logits, chances, evaluations); });
}

std::string Players::enlist(py::handle agent) {
  if (py::isinstance<py::str>(agent)) return agent.cast<std::string>();
  entrants_.push_back({py::object(agent.attr("function")),
                       agent.attr("simulations").cast<std::optional<std::int64_t>>(),
                       agent.attr("threats").cast<bool>(), agent.attr("repeatable").cast<bool>()});
  return fmt::format("python:number={},name={}", entrants_.size(),
                     Spec::quote_value(agent.attr("name").cast<std::string>()));
}

void Players::add_to(AgentRegistry& registry) {
  if (entrants_.empty()) return;
  registry.add({"python", [this](const Game& game, Spec& spec) {
                  return load(
                      game,
                      entrants_[spec.integer("number", 1, std::ssize(entrants_)).value_or(1) - 1]);
                }});
}

AgentFactory Players::load(const Game& game, const Entrant& entrant) {
  // Python may keep a position, and with it the game, for longer than the call lasts.
  AgentFactory factory{.create = [this, &entrant, lasting = std::make_shared<Game>(game.rules())] {
    return std::make_unique<FunctionAgent>(call_, lasting, entrant.function);
  }};
  if (entrant.simulations) {
    PythonEvaluator& evaluator = evaluators_.emplace_back(call_, game, entrant.function);
    factory = evaluator_agent(
        game, [&evaluator] { return std::make_unique<OneAtATime>(evaluator); },
        *entrant.simulations, entrant.threats);
  }
  factory.traits.repeatable = entrant.repeatable;
  factory.traits.is_unrecorded = true;
  return factory;
}

}  // namespace qubic
