#include "api/proofs/proofs.h"
#include "engine/notation/notation.h"
#include "eval/solving/solving.h"
#include "support/core/text.h"

namespace qubic {
namespace {

Json solve_json(const Game& game, const SolveReport& report) {
  const auto& [value, best] = report.solution;
  Json result{{"game", game.name()},
              {"position", format_position(game, report.position)},
              {"value", format_value(value)},
              {"move", best ? Json(format_move(game, *best)) : Json()}};
  for (const Move move : report.move_values ? game.legal_moves(report.position) : MoveSet()) {
    result["moves"].push_back(
        {{"move", format_move(game, move)}, {"value", format_value((*report.move_values)[move])}});
  }
  if (report.progress.ruled_out) result["ruled_out"] = format_value(report.progress.ruled_out);
  result.update({{"nodes", report.nodes}, {"seconds", report.seconds}});
  return result;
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

Result run_solve(const Request& request) {
  const Game game(request.rules());
  const Position position = request.position(game);
  // A budget in nodes asks for a result that repeats.
  const int threads = request.has("nodes") && !request.has("threads") ? 1 : request.threads();
  SolveOrder order{.nodes = request.whole("nodes"),
                   .seconds = request.real("seconds"),
                   .monitor = request.context.monitor,
                   .solver = request.solver(game, threads),
                   .checkpoint = request.text("checkpoint"),
                   .all_moves = request.has("all-moves"),
                   .certificate = certificate_path(request)};
  order.solver.table_bytes = *request.whole("memory") * kMegabyte;
  if (order.certificate && order.checkpoint &&
      real_path(*order.certificate) == real_path(*order.checkpoint))
    throw InputError("{} and {} name the same file", request.spelt("certificate"),
                     request.spelt("checkpoint"));

  const SolveReport report = solve_position(game, position, order);
  Result result{solve_json(game, report), solve_text(game, report)};
  if (report.checkpoint_failure) result.fail(*report.checkpoint_failure);
  if (order.certificate) add_certificate(result, *order.certificate, report.certificate);
  return result;
}

}  // namespace

Operation solve_operation() {
  constexpr std::size_t kUsualMegabytes = kSearchBytes / kMegabyte;
  return {
      "solve",
      "Prove the value of a position",
      {},
      {seconds_option("give up after this long (default 60, unless nodes are given)"),
       Option::whole("nodes", "give up after this many positions", 1),
       Option::a_switch("all-moves", "also give the value of every legal move"),
       Option::whole("memory", "the most megabytes for the tables", 1, 1 << 17)
           .by_default(kUsualMegabytes),
       Option::text("checkpoint", "FILE",
                    "save the proof here as it grows, and go on from what is here"),
       guide_option(), certificate_option(), game_option(), position_option(),
       threads_option("threads to use (default: the cores available, or 1 if nodes are given)")},
      run_solve};
}

}  // namespace qubic
