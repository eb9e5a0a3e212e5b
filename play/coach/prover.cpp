#include "play/coach/prover.h"

#include "engine/rules/history.h"
#include "eval/agents/threat_agent.h"

namespace qubic {

Prover::Prover(const Game& game, Monitor monitor, SolverOptions options)
    : game_(game), monitor_(std::move(monitor)), solver_(game, std::move(options)), threats_(game) {
  threats_.hurry_after({.monitor = monitor_});
}

Solution Prover::solve(const Position& position, std::int64_t nodes, Player favourite) {
  if (const std::optional<Outcome> outcome = game_.outcome(position)) return {outcome};
  if (const auto win = threats_.find_shortest_win(position)) return {Outcome::kWin, win->first()};
  const Solution solution =
      solver_.solve(position, {.nodes = nodes, .monitor = monitor_}, favourite);
  monitor_.throw_if_stopped();
  return solution;
}

std::optional<Outcome> Prover::value_of(const Position& position, Move move, std::int64_t nodes) {
  const Solution reply = solve(game_.play(position, move), nodes, position.mover());
  return reply.value ? std::optional(-*reply.value) : std::nullopt;
}

Move Prover::best_resistance(const Position& position) {
  return choose_by_threats(game_, threats_, position, position.hash());
}

std::vector<Move> Prover::winning_line(const Position& position, Move first, std::int64_t nodes) {
  History line(game_, position);
  for (Solution next{Outcome::kWin, first}; next.value == Outcome::kWin && next.move;
       next = solve(line.position(), nodes, position.mover())) {
    line.play(*next.move);
    if (line.is_over()) break;
    line.play(best_resistance(line.position()));
  }
  return line.moves();
}

bool ends_the_game(const Game& game, Position position, const std::vector<Move>& line) {
  for (const Move move : line) position = game.play(position, move);
  return game.outcome(position).has_value();
}

}  // namespace qubic
