#include <pybind11/stl.h>

#include "api/engines/serving.h"
#include "api/host/host.h"
#include "api/index/operations.h"
#include "engine/notation/notation.h"
#include "eval/agents/referee.h"
#include "python/native/bindings.h"
#include "python/native/networks.h"
#include "python/native/players.h"

namespace qubic {
namespace {

Operation operation_named(const std::string& name) {
  const std::vector<Operation> all = all_operations();
  return all.at(std::ranges::find(all, name, &Operation::name) - all.begin());
}

py::list options_of(const std::string& name) {
  py::list options;
  for (const Option& option : operation_named(name).options)
    options.append(
        py::make_tuple(option.keyword, option.description(), option.kind == Option::Kind::kSwitch));
  return options;
}

Host host_of(py::handle context) {
  Host host(context.attr("shipped").cast<std::string>());
  host.open_device = [](const std::string& /*device*/) -> ReferenceFactory {
    throw InputError("only the command 'qubic train' can train with LibTorch");
  };
  return host;
}

// `options` has a list of values for each keyword that was given: text, or Python's own agents.
std::string perform(py::handle python, const std::string& name,
                    const std::vector<std::string>& operands, const py::dict& options,
                    const Keywords& config_keys) {
  const Operation operation = operation_named(name);
  Call call(python.attr("display"));
  Players players(call);
  Options::Given given;
  for (const Option& option : operation.options) {
    if (!options.contains(option.keyword)) continue;
    std::vector<std::string>& values = given[std::string(option.name)];
    for (const py::handle value : options[option.keyword.c_str()])
      values.push_back(players.enlist(value));
  }
  const Options checked(operation.options, given, Options::Spelling::kKeywords);
  if (operands.size() < operation.operands.fewest)
    throw InputError("{} is missing", operation.operands.usage);

  Host host = host_of(python);
  if (const py::object networks = python.attr("networks"); !networks.is_none()) {
    host.networks = networks.attr("keys").cast<std::map<std::string, Keywords>>();
    host.make_custom = custom_networks(call, hold(networks.attr("open")));
  }
  return json_line(call.run([&](const Monitor& monitor) {
    Context context = host.open(checked, monitor);
    players.add_to(context.agents);
    Request request(checked, context);
    request.operands = operands;
    request.config_keys = config_keys;
    const Result result = operation.run(request);
    host.close();
    for (const std::string& problem : result.problems) monitor.note("warning: " + problem);
    return result.json;
  }));
}

std::string choose_move(py::handle python, const GamePosition& at, py::handle agent,
                        std::uint64_t seed) {
  if (at.game->outcome(at.position)) throw InputError("the game is already over");
  Call call(python.attr("display"));
  Players players(call);
  const std::string spec = players.enlist(agent);
  Host host = host_of(python);
  return call.run([&](const Monitor& monitor) {
    Context context = host.open({{}, {}, Options::Spelling::kKeywords}, monitor);
    players.add_to(context.agents);
    const std::unique_ptr<Agent> player = context.agents.load(*at.game, spec).create();
    player->new_game(seed);
    return format_move(
        *at.game, ask_for_move(*player, History(*at.game, at.position), {.monitor = monitor}).move);
  });
}

void serve_agent(py::handle python, const Game& game, py::handle agent, std::uint64_t seed) {
  Call call(python.attr("display"));
  Players players(call);
  const std::string spec = players.enlist(agent);
  Host host = host_of(python);
  call.run([&](const Monitor& monitor) {
    Context context = host.open({{}, {}, Options::Spelling::kKeywords}, monitor);
    players.add_to(context.agents, game.rules());
    serve_ugi(context.agents, game.rules(), spec, seed, monitor);
    return true;
  });
}

// The agent of a spec, loaded once for many moves. One thread uses it at a time.
class LoadedAgent {
 public:
  LoadedAgent(py::handle python, SharedGame game, const std::string& spec)
      : game_(std::move(game)),
        host_(host_of(python)),
        context_(host_.open({{}, {}, Options::Spelling::kKeywords}, {})),
        factory_(context_.agents.load(*game_, spec)),
        agent_(factory_.create()) {}

  void new_game(std::uint64_t seed) { agent_->new_game(seed); }

  std::string choose(py::handle python, const GamePosition& at) {
    return Call(python.attr("display")).run([&](const Monitor& monitor) {
      const History history(*game_, at.position);
      return format_move(*game_, ask_for_move(*agent_, history, {.monitor = monitor}).move);
    });
  }

 private:
  SharedGame game_;
  Host host_;
  Context context_;
  AgentFactory factory_;
  std::unique_ptr<Agent> agent_;
};

}  // namespace

void bind_operations(py::module_& module) {
  module.def("options_of", options_of)
      .def("perform", perform)
      .def("choose_move", choose_move)
      .def("serve", serve_agent);
  py::class_<LoadedAgent>(module, "LoadedAgent")
      .def(py::init<py::handle, SharedGame, const std::string&>())
      .def("new_game", &LoadedAgent::new_game)
      .def("choose", &LoadedAgent::choose);
}

}  // namespace qubic
