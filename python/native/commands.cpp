// The commands. Each returns the JSON that the command prints.

#include "engine/rules/notation.h"
#include "eval/report/results.h"
#include "eval/report/strength_json.h"
#include "eval/tournament/tournament_config.h"
#include "eval/tournament/tournament_directory.h"
#include "play/coach/coach_json.h"
#include "python/native/players.h"
#include "support/core/duration.h"
#include "support/system/cores.h"
#include "train/run/run_source.h"
#include "train/run/training.h"

namespace qubic {
namespace {

using MaybeText = std::optional<std::string>;

// What every command has: a qubic._context.Context.
struct CommandCall {
  explicit CommandCall(py::handle context)
      : call(context.attr("display")),
        shipped(context.attr("shipped").cast<std::string>()),
        chosen_threads(context.attr("threads").cast<std::optional<int>>()),
        threads(chosen_threads.value_or(available_cores())),
        seed(context.attr("seed").cast<std::uint64_t>()) {}

  Players players(const SharedGame& game) { return {call, game, shipped / "models"}; }

  std::string run(const std::function<Json(const Monitor&)>& work) {
    return json_line(call.run(work));
  }

  Call call;
  Path shipped;
  std::optional<int> chosen_threads;
  int threads;
  std::uint64_t seed;
};

const Position& unfinished(const GamePosition& at) {
  if (at.game->outcome(at.position)) throw InputError("the game is already over");
  return at.position;
}

std::string call_tournament(py::handle context, const SharedGame& game, const py::list& agents,
                            const Keywords& keywords, const MaybeText& out) {
  CommandCall command(context);
  Players players = command.players(game);
  std::vector<std::string> specs;
  for (const py::handle agent : agents) specs.push_back(players.enlist(agent));
  return command.run([&](const Monitor& monitor) {
    Settings settings = with_keywords({}, keywords);
    settings.assign("agents", specs, "agents");
    if (out && players.has_pythons_own() && StoredTournament::is_at(*out)) {
      throw InputError(
          "out: {} holds a tournament, which cannot go on with an agent of Python's, since that "
          "may have changed",
          printable(*out));
    }
    if (out) adopt_earlier_defaults(settings, *out);
    const Tournament tournament = read_tournament(*game, settings, players.registry());
    const Standings standings =
        out ? play_in_directory(*game, tournament, *out, command.threads, monitor)
            : play_tournament(tournament, command.threads, monitor);
    for (const std::string& warning : result_warnings(standings))
      monitor.note("warning: " + warning);
    Json results = results_json(standings);
    if (const Json& forfeits = results.at("forfeited_games"); !forfeits.empty()) {
      monitor.note(fmt::format("warning: games were forfeited, first by {}, which {}: {}",
                               forfeits[0].value("agent", ""), forfeits[0].value("reason", ""),
                               forfeits[0].value("detail", "")));
    }
    return results;
  });
}

std::string call_train(py::handle context, const MaybeText& config, const Keywords& keywords,
                       const MaybeText& out, std::optional<double> seconds,
                       const MaybeText& duration) {
  CommandCall command(context);
  return command.run([&](const Monitor& monitor) {
    const ShippedConfigs configs{command.shipped / "configs"};
    const RunSource source =
        config ? RunSource::named(*config, configs)
               : RunSource::for_game(Rules::parse(std::get<std::string>(keywords.at("game"))),
                                     configs);
    const AgentRegistry agents = agents_with_models(command.shipped / "models");
    Settings settings = with_keywords(source.settings(), keywords);
    TrainingOrder order{.config = TrainingConfig::read(settings, agents),
                        .directory = out.value_or(source.directory),
                        .agents = agents,
                        .threads = command.threads,
                        .most_seconds = seconds};
    if (order.config.needs_libtorch())
      throw InputError("only the command 'qubic train' can train with LibTorch");
    if (duration) {
      order.sizing = with_origin("duration",
                                 [&] { return Sizing::read(parse_duration(*duration), settings); });
    }
    return train(order, monitor).to_json("qubic");
  });
}

std::string call_solve(py::handle context, const GamePosition& at, std::optional<double> seconds,
                       std::optional<std::int64_t> nodes, bool all_moves, const MaybeText& guide,
                       const MaybeText& checkpoint) {
  CommandCall command(context);
  Players players = command.players(at.game);
  return command.run([&](const Monitor& monitor) {
    const SolveOrder order{
        .nodes = nodes,
        .seconds = seconds,
        .monitor = monitor,
        .guide = with_origin("guide", [&] { return players.registry().guide(*at.game, guide); }),
        .threads = command.chosen_threads,
        .checkpoint = checkpoint,
        .all_moves = all_moves};
    const SolveReport report = solve_position(*at.game, at.position, order);
    for (const std::string& failure : report.failures) monitor.note("warning: " + failure);
    return solve_json(*at.game, report);
  });
}

std::string call_analyze(py::handle context, const GamePosition& at, const py::object& agent,
                         std::int64_t nodes, std::size_t top) {
  CommandCall command(context);
  Players players = command.players(at.game);
  const std::string spec = agent.is_none() ? default_analyst(players.registry(), at.game->rules())
                                           : players.enlist(agent);
  return command.run([&](const Monitor& monitor) {
    const AnalysisOptions options{
        .nodes = nodes, .best_moves = top, .seed = command.seed, .monitor = monitor};
    return findings_json(analyze(*at.game, players.load(spec), unfinished(at), options), spec);
  });
}

std::string call_grade(py::handle context, const SharedGame& game, const py::object& agent,
                       const std::string& file, std::int64_t nodes, bool complete) {
  CommandCall command(context);
  Players players = command.players(game);
  const std::string spec = players.enlist(agent);
  return command.run([&](const Monitor& monitor) {
    const GradingOptions options{nodes,   command.seed, command.threads,
                                 monitor, complete,     players.registry().guide(*game)};
    return grade_json(*game,
                      grade_agent(*game, players.load(spec), read_positions(*game, file), options));
  });
}

std::string call_audit(py::handle context, const GamePosition& at, const py::object& agent,
                       const MaybeText& seat, const std::string& goal, std::int64_t positions,
                       std::optional<double> seconds) {
  CommandCall command(context);
  Players players = command.players(at.game);
  const std::string spec = players.enlist(agent);
  return command.run([&](const Monitor& monitor) {
    const AuditClaim claim{
        .start = unfinished(at),
        .seat = seat ? static_cast<Player>(parse_choice("seat", *seat, {"first", "second"}))
                     : at.position.mover(),
        .goal = parse_choice("goal", goal, {"win", "draw"}) == 0 ? Outcome::kWin : Outcome::kDraw,
        .seed = command.seed};
    const AgentFactory audited = players.load(spec);
    return audit_json(
        *at.game, audited, claim,
        audit(*at.game, audited, claim, {positions, seconds, monitor}, command.threads));
  });
}

std::string call_choose_move(py::handle context, const GamePosition& at, const py::object& agent) {
  CommandCall command(context);
  Players players = command.players(at.game);
  const std::string spec = players.enlist(agent);
  return command.call.run([&](const Monitor& monitor) {
    const AgentFactory factory = players.load(spec);
    const std::unique_ptr<Agent> player = factory.create();
    player->new_game(command.seed);
    return format_move(
        *at.game,
        ask_for_move(*player, History(*at.game, unfinished(at)), {.monitor = monitor}).move);
  });
}

}  // namespace

void bind_commands(py::module_& module) {
  module.def("tournament", call_tournament)
      .def("train", call_train)
      .def("solve", call_solve)
      .def("analyze", call_analyze)
      .def("grade", call_grade)
      .def("audit", call_audit)
      .def("choose_move", call_choose_move);
}

}  // namespace qubic
