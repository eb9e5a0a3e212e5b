#include "api/operation/request.h"

#include <random>

#include "engine/notation/position_reader.h"

namespace qubic {

Option game_option() {
  return Option::
      text("game", "GAME",
           "qubic (default), tic-tac-pro, cube3, score-four, connect-four, gomoku, tic-tac-toe, or "
           "grid:COLUMNSxROWS[xLAYERS[xCUBES]][,line=K][,gravity][,misere][,wild][,wrap]")
          .suggesting(Rules::named_games());
}

Option position_option() {
  return Option::text("position", "P",
                      "start from this position, these moves, or both (default: the empty board)");
}

Option guide_option() {
  return Option::text(
             "guide", "SPEC",
             "the model that orders the solver's moves, or none (default: the shipped one)")
      .suggesting({"model", "none"});
}

Option seed_option(std::string_view help) { return Option::whole("seed", help, 0); }

Option new_seed_option() {
  return seed_option("the seed of all random choices (default: a new one)");
}

Option threads_option(std::string_view help) { return Option::whole("threads", help, 1, 1024); }

Option seconds_option(std::string_view help) {
  return Option::real("seconds", "S", help, 0.001, 1e7);
}

Rules Request::rules() const {
  if (has("game")) return *parsed("game", Rules::parse);
  if (const auto of_agents = context.game_of_models(all("agent"))) return *of_agents;
  if (!has("guide")) return {};
  return with_origin(spelt("guide"), [&] { return context.game_of_models(all("guide")); })
      .value_or(Rules());
}

Position Request::position(const Game& game) const {
  return parsed("position",
                [&](const std::string& value) { return read_history(game, value).position(); })
      .value_or(Position());
}

Position Request::unfinished_position(const Game& game) const {
  const Position given = position(game);
  if (game.outcome(given)) throw InputError("{}: the game is already over", spelt("position"));
  return given;
}

std::uint64_t Request::seed() const { return whole("seed").value_or(std::random_device()()); }

int Request::threads() const { return static_cast<int>(whole("threads").value_or(context.cores)); }

AgentFactory Request::agent(const Game& game, const std::string& otherwise) const {
  return context.agents.load(game, text("agent").value_or(otherwise));
}

SolverOptions Request::solver(const Game& game, int threads,
                              const EvaluatorFactory& agents_network) const {
  const auto guide_named = [&](const std::string& spec) {
    return context.agents.guide(game, spec);
  };
  return {.guide = has("guide")     ? *parsed("guide", guide_named)
                   : agents_network ? agents_network
                                    : guide_named("model"),
          .threads = threads,
          .run_threads = context.run_threads};
}

}  // namespace qubic
