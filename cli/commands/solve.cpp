#include <map>

#include <fmt/ranges.h>
#include "cli/commands/commands.h"
#include "cli/console/style.h"
#include "engine/rules/notation.h"
#include "eval/report/strength_json.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

SolveOrder solve_order(const Game& game, const Arguments& arguments, const Context& context) {
  SolveOrder order{
      .nodes = arguments.integer("nodes", 1, Budget::kUnlimited),
      .seconds = arguments.real("seconds", 0.001, 1e7),
      .monitor = context.monitor,
      .guide = arguments.guide(game, context.agents),
      .threads = arguments.has("threads") ? std::optional(arguments.threads()) : std::nullopt,
      .checkpoint = arguments.text("checkpoint"),
      .all_moves = arguments.has("all-moves"),
      .certificate = arguments.certificate_path()};
  if (const auto megabytes = arguments.integer("memory", 1, 1 << 17))
    order.table_bytes = *megabytes * kMegabyte;
  return order;
}

std::string solve_text(const Game& game, const SolveReport& report) {
  const auto& [value, best] = report.solution;
  std::string text = fmt::format(
      "{} to move: {}{}\n", marker(letter_of(game, report.position.mover())), format_value(value),
      best                            ? ", with " + format_move(game, *best)
      : game.outcome(report.position) ? ", the game is over"
                                      : " within the limit");
  std::map<std::string, std::vector<Move>> by_value;
  for (const Move move : report.move_values ? game.legal_moves(report.position) : MoveSet())
    by_value[format_value((*report.move_values)[move])].push_back(move);
  for (const char* name : {"win", "draw", "loss", "unknown"}) {
    if (by_value.contains(name))
      text += fmt::format("  {:<8} {}\n", name, format_moves(game, by_value[name]));
  }
  if (!value) text += fmt::format("  {}\n", describe(report.progress));
  return text + fmt::format("{} in {:.2f} s\n", counted(report.nodes, "node"), report.seconds);
}

ExitStatus run_solve(const Arguments& arguments, const Context& context) {
  const Game game(arguments.rules());
  const Position position = arguments.position(game);
  const SolveOrder order = solve_order(game, arguments, context);
  const std::optional<Path>& file = order.certificate;
  if (file && order.checkpoint && real_path(*file) == real_path(*order.checkpoint))
    throw InputError("--certificate and --checkpoint name the same file");

  const SolveReport report = solve_position(game, position, order);
  Json result = solve_json(game, report);
  std::string text = solve_text(game, report);
  if (report.certificate_steps) {
    result["certificate"] = file->string();
    text += fmt::format("Wrote {} to {}\n", counted(*report.certificate_steps, "step"),
                        printable(file->string()));
  }
  fmt::print("{}", arguments.json() ? json_line(result) : text);
  if (report.failures.empty()) return ExitStatus::kDone;
  context.monitor.throw_if_stopped();
  throw Failure("{}", fmt::join(report.failures, "; "));
}

}  // namespace

Command solve_command() {
  return {"solve",
          "Prove the value of a position",
          {},
          {{"seconds", "S", "give up after this long (default 60)"},
           {"nodes", "N", "give up after this many positions"},
           {"all-moves", "", "also give the value of every legal move"},
           {"memory", "MB", "the cap on the tables (default 400)"},
           {"checkpoint", "FILE", "save the proof here as it grows, and go on from what is here"},
           kGuideFlag,
           kCertificateFlag,
           kGameFlag,
           kPositionFlag,
           {"threads", "N", "threads to use (default: the cores available, or 1 with --nodes)"},
           kJsonFlag},
          run_solve};
}

}  // namespace qubic
