#include <fmt/ranges.h>

#include "cli/commands/commands.h"
#include "cli/console/progress_bar.h"
#include "cli/console/style.h"
#include "engine/certificate/certify.h"
#include "engine/rules/notation.h"
#include "engine/solver/solver.h"
#include "eval/agents/threat_agent.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/formats/json.h"

namespace qubic {
namespace {

Budget solver_budget(const Arguments& arguments) {
  constexpr double kDefaultSeconds = 60;
  Budget budget{
      .nodes = arguments.integer("nodes", 1, Budget::kUnlimited).value_or(Budget::kUnlimited),
      .seconds = arguments.real("seconds", 0.001, 1e7)};
  if (!arguments.has("nodes") && !budget.seconds) budget.seconds = kDefaultSeconds;
  return budget;
}

// Adds each legal move's value to the result, and returns the same as text.
std::string list_moves(const Game& game, const Position& position,
                       const PerMove<std::optional<Outcome>>& values, Json& result) {
  std::map<std::string, std::vector<Move>> by_value;
  for (const Move move : game.legal_moves(position)) {
    result["moves"].push_back(
        {{"move", format_move(game, move)}, {"value", format_value(values[move])}});
    by_value[format_value(values[move])].push_back(move);
  }
  std::string text;
  for (const char* value : {"win", "draw", "loss", "unknown"}) {
    if (by_value.contains(value))
      text += fmt::format("  {:<8} {}\n", value, format_moves(game, by_value[value]));
  }
  return text;
}

ExitStatus run_solve(const Arguments& arguments) {
  const Game game(arguments.rules());
  const Position position = arguments.position(game);
  const bool over = game.outcome(position).has_value();
  const Budget budget = solver_budget(arguments);
  const std::optional<Path> file = arguments.certificate_path();
  const std::size_t megabytes =
      arguments.integer("memory", 1, 1 << 17).value_or(Solver::kDefaultTableBytes / kMegabyte);

  const Stopwatch watch;
  std::optional<Progress> progress(std::in_place, "solving", "nodes", 0);
  Solver solver(game, megabytes * kMegabyte, [&](std::int64_t nodes) { progress->advance(nodes); });
  Solution solution = solver.solve(position, budget);
  if (solution.value == Outcome::kLoss && !over) {
    ThreatSearch threats(game);
    solution.move = choose_by_threats(game, threats, position, 0);
  }
  Json result{{"game", game.name()},
              {"position", format_position(game, position)},
              {"value", format_value(solution.value)},
              {"move", solution.move ? Json(format_move(game, *solution.move)) : Json()}};
  std::string text = fmt::format("{} to move: {}{}\n", marker(letter_of(game, position.mover())),
                                 format_value(solution.value),
                                 solution.move ? ", with " + format_move(game, *solution.move)
                                 : over        ? ", the game is over"
                                               : " within the limit");
  if (arguments.has("all-moves") && !over) {
    text += list_moves(
        game, position,
        solver.move_values(position, budget.part(Budget::kUnlimited, solver.nodes(), watch)),
        result);
  }
  result["nodes"] = solver.nodes();
  result["seconds"] = watch.seconds();
  text += fmt::format("{} in {:.2f} s\n", counted(solver.nodes(), "node"), watch.seconds());

  if (file && !over && solution.value.value_or(Outcome::kDraw) != Outcome::kDraw) {
    const Player winner =
        solution.value == Outcome::kWin ? position.mover() : other(position.mover());
    const Certificate certificate = certify(game, position, winner, [&](const Position& won) {
      return *solver.solve(won, {}, winner).move;
    });
    publish_file(*file, certificate.to_text());
    result["certificate"] = file->string();
    text += fmt::format("Wrote {} to {}\n", counted(std::ssize(certificate.steps), "step"),
                        printable(file->string()));
  } else if (file) {
    progress->note(
        "no certificate was written: only a proved win or loss in an unfinished game has one");
  }
  progress.reset();
  fmt::print("{}", arguments.json() ? json_line(result) : text);
  return ExitStatus::kDone;
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Prove the value of a position",
          {},
          {{"seconds", "S", "give up after this long (default 60)"},
           {"nodes", "N", "give up after this many positions"},
           {"all-moves", "", "also give the value of every legal move"},
           {"memory", "MB", "the cap on the table (default 400)"},
           kCertificateFlag,
           kGameFlag,
           kPositionFlag,
           {"threads", "N", "accepted, but a proof uses one core"},
           kJsonFlag},
          run_solve};
}

}  // namespace qubic
