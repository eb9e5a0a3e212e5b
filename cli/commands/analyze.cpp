#include "cli/commands/commands.h"
#include "cli/console/analysis_view.h"
#include "play/coach/coach_json.h"
#include "support/core/error.h"

namespace qubic {
namespace {

ExitStatus run_analyze(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const Style style = Style::from(arguments);
  AnalysisOptions options{.monitor = context.monitor};
  const std::optional<std::size_t> top = arguments.integer("top", 1, Move::kCount);
  options.best_moves = top.value_or(options.best_moves);
  options.nodes = arguments.integer("nodes", 0, Budget::kUnlimited).value_or(options.nodes);
  options.seed = arguments.seed().value_or(options.seed);
  const Position position = arguments.unfinished_position(game);
  std::string spec =
      arguments.text("agent").value_or(default_analyst(context.agents, game.rules()));
  if (const auto threads = arguments.integer("threads", 1, kMostSearchThreads)) {
    const AgentFactory unthreaded = context.agents.load(game, spec);
    with_origin("--agent", [&] { create_analyst(unthreaded, options.seed); });
    if (Spec(spec).has("threads"))
      throw InputError("give --threads or the agent's threads, not both");
    spec += fmt::format("{}threads={}", spec.find(':') == std::string::npos ? ':' : ',', *threads);
  }
  const AgentFactory agent = context.agents.load(game, spec);

  const Findings findings =
      with_origin("--agent", [&] { return analyze(game, agent, position, options); });
  fmt::print("{}", arguments.json() ? json_line(findings_json(findings, spec))
                                    : findings_text(findings, spec, style, top));
  return ExitStatus::kDone;
}

}  // namespace

Command analyze_command() {
  return {
      "analyze",
      "Show what an agent thinks of a position",
      {},
      {{"agent", "SPEC", "a model or rollout agent (default: the shipped model, else rollout)"},
       {"top", "N", "how many moves to list (default: up to 8, as fit the screen)"},
       {"nodes", "N", "the solver's budget (default 200000)"},
       {"threads", "N", "threads for the agent's search (default 1, with which results repeat)"},
       kGameFlag,
       kPositionFlag,
       kColorFlag,
       kSeedFlag,
       kJsonFlag},
      run_analyze};
}

}  // namespace qubic
