#include "api/coaching/coaching.h"

#include "api/coaching/coach_json.h"
#include "play/levels/levels.h"

namespace qubic {
namespace {

AgentFactory analyst_of(const Request& request, const Game& game) {
  const AgentFactory analyst = request.agent(game, "model");
  with_origin(request.spelt("agent"), [&] { create_analyst(analyst, 0); });
  return analyst;
}

Option analyst_option() {
  return Option::text("agent", "SPEC",
                      "the model or rollout agent that estimates (default: model)");
}

Result run_analyze(const Request& request) {
  const Game game(request.rules());
  const Position position = request.unfinished_position(game);
  const AnalysisJob job(request, game);
  return {findings_json(analyze(game, job.analyst, position, job.options), job.analyst.spec)};
}

Option wish_option(std::string_view name, std::string_view help, std::vector<std::string> choices) {
  choices.emplace_back("any");
  return Option::choice(name, help, std::move(choices)).by_default("any");
}

PuzzleWish wish_of(const Request& request) {
  request.forbid_both("difficulty", "threats");
  PuzzleWish wish;
  if (const std::size_t theme = *request.choice("theme"); theme < theme_names().size())
    wish.theme = static_cast<Theme>(theme);
  if (const std::size_t how = *request.choice("difficulty"); how < difficulty_names().size())
    wish.difficulty = static_cast<Difficulty>(how);
  if (const auto threats = request.whole("threats")) {
    wish.length = static_cast<int>(*threats);
    wish.theme = wish.theme.value_or(Theme::kThreats);
  }
  return wish;
}

Result run_puzzle(const Request& request) {
  const Game game(request.rules());
  PuzzleJob job(request, game);
  Json puzzles = Json::array();
  while (std::ssize(puzzles) < request.whole("count").value_or(1)) {
    const Puzzle puzzle = job.finder.next(job.wish);
    if (const std::string misfit = job.wish.misfit_text(game, puzzle); !misfit.empty())
      request.context.monitor.note(misfit);
    puzzles.push_back(puzzle_json(game, puzzle));
  }
  return {{{"game", game.name()}, {"seed", job.seed}, {"puzzles", puzzles}}};
}

}  // namespace

Operation analyze_operation() {
  return {"analyze",
          "Show what an agent thinks of a position",
          {},
          {analyst_option(),
           Option::whole("top", "how many of the best moves to prove and list", 1, Move::kCount)
               .by_default(AnalysisOptions().best_moves),
           Option::whole(
               "nodes",
               "the solver's budget (default 200000, or 40000 on a board of over 128 cells)", 0),
           Option::whole("threads",
                         "threads for the agent's search (default 1, with which results repeat)", 1,
                         kMostSearchThreads),
           game_option(), position_option(), seed_option().by_default(1)},
          run_analyze};
}

AnalysisJob::AnalysisJob(const Request& request, const Game& game)
    : analyst(analyst_of(request, game)),
      options{
          .nodes = request.whole("nodes").value_or(nodes_for_board(game, AnalysisOptions().nodes)),
          .best_moves = static_cast<std::size_t>(*request.whole("top")),
          .solver = request.solver(game, 1, analyst.guide),
          .seed = request.seed(),
          .monitor = request.context.monitor} {
  if (!request.has("threads")) return;
  const std::string spec = analyst.spec;
  if (Spec(spec).has("threads"))
    throw InputError("give {} or the agent's threads, not both", request.spelt("threads"));
  analyst = request.context.agents.load(
      game, fmt::format("{}{}threads={}", spec, spec.find(':') == std::string::npos ? ':' : ',',
                        request.threads()));
}

std::vector<Option> review_options() {
  return {
      analyst_option(),
      Option::real(
          "seconds", "S",
          "the most time for proving where it was lost, which is 0 if only nodes are given", 0, 1e7)
          .by_default(ReviewOptions().seconds),
      Option::whole("nodes", "the solver's budget for a first look at the whole game", 0)
          .by_default(ReviewOptions().nodes),
      threads_option(), seed_option().by_default(1)};
}

ReviewJob::ReviewJob(const Request& request, const Game& game)
    : analyst(analyst_of(request, game)),
      options{
          .nodes = *request.whole("nodes"),
          // A budget in nodes alone asks for a result that repeats.
          .seconds = request.has("nodes") && !request.has("seconds") ? 0 : *request.real("seconds"),
          .seed = request.seed(),
          .monitor = request.context.monitor} {
  options.solver = request.solver(game, options.seconds > 0 ? request.threads() : 1, analyst.guide);
}

Operation puzzle_operation() {
  return {"puzzle",
          "Solve positions from an agent's own games",
          {},
          {wish_option("theme", "the task", theme_names()),
           wish_option("difficulty", "how long a sequence", difficulty_names()),
           Option::whole("threats", "a win in this many threats, instead of a difficulty", 1,
                         kMaxCells / 2),
           Option::whole("count", "how many puzzles (default: 1, or at the console until you stop)",
                         1, 100'000),
           Option::text("agent", "SPEC", "whose games they come from (default: level 5)"),
           game_option(), new_seed_option()},
          run_puzzle};
}

PuzzleJob::PuzzleJob(const Request& request, const Game& game)
    : wish(wish_of(request)),
      seed(request.seed()),
      finder(game, request.agent(game, kPuzzlePlayer), request.solver(game), seed,
             request.context.monitor) {}

}  // namespace qubic
