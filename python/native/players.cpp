#include "python/native/players.h"

#include "engine/rules/notation.h"
#include "eval/agents/installed_agents.h"
#include "play/levels/levels.h"
#include "python/native/arrays.h"
#include "support/core/text.h"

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

AgentRegistry agents_with_models(const Path& shipped_models) {
  return with_levels(installed_agents(shipped_models), model_files(shipped_models));
}

Players::Players(Call& call, SharedGame game, const Path& shipped_models)
    : call_(call), game_(std::move(game)), registry_(agents_with_models(shipped_models)) {}

std::string Players::enlist(py::handle agent) {
  if (py::isinstance<py::str>(agent)) return agent.cast<std::string>();
  const py::handle function = py::object(agent.attr("function"));  // The entrant keeps it alive.
  AgentFactory factory{.create = [this, function] {
    return std::make_unique<FunctionAgent>(call_, game_, function);
  }};
  if (const auto simulations = agent.attr("simulations").cast<std::optional<std::int64_t>>()) {
    PythonEvaluator& evaluator = evaluators_.emplace_back(call_, *game_, function);
    factory = evaluator_agent(
        *game_, [&evaluator] { return std::make_unique<OneAtATime>(evaluator); }, *simulations,
        agent.attr("threats").cast<bool>());
  }
  factory.traits.repeatable = agent.attr("repeatable").cast<bool>();
  enlisted_.push_back(factory);
  registry_.add(
      {"python", [this](const Game& /*game*/, Spec& spec) {
         return enlisted_[spec.integer("number", 1, std::ssize(enlisted_)).value_or(1) - 1];
       }});
  return fmt::format("python:number={},name={}", enlisted_.size(),
                     Spec::quote_value(agent.attr("name").cast<std::string>()));
}

}  // namespace qubic
