#include "play/coach/prover.h"

#include "engine/rules/history.h"
#include "eval/agents/threat_agent.h"
#include "play/coach/proved_openings.h"

namespace qubic {

Prover::Prover(const Game& game, Monitor monitor, SolverOptions options)
    : game_(game), monitor_(std::move(monitor)), solver_(game, std::move(options)), threats_(game) {
  threats_.hurry_after({.monitor = monitor_});
}

Solution Prover::solve(const Position& position, std::int64_t nodes, Player favourite) {
  if (const std::optional<Outcome> outcome = game_.outcome(position)) return {outcome};
  if (const auto win = threats_.find_shortest_win(position)) return {Outcome::kWin, win->first()};
  const Solution known = proved_opening(game_, position);
  if (known.move || known.value == Outcome::kLoss) return known;
  const Solution solution =
      solver_.solve(position, {.nodes = nodes, .monitor = monitor_}, favourite);
  monitor_.throw_if_stopped();
  return solution.value ? solution : known;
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

std::vector<Move> Prover::win_by_threats(const Position& position, Move first, int most_threats) {
  if (game_.winning_moves(position).contains(first)) return {first};
  if (most_threats == 0 || !forces_a_reply(game_, position, first)) return {};
  const Position threatened = game_.play(position, first);
  if (!game_.winning_moves(threatened).empty()) return {};
  const Move block = game_.blocking_moves(threatened)[0];
  const Position blocked = game_.play(threatened, block);
  if (game_.outcome(blocked)) return {};
  const std::optional<ThreatSequence> rest = threats_.find_win_within(blocked, most_threats - 1);
  if (!rest) return {};
  std::vector<Move> line = threats_.with_blocks(blocked, *rest);
  line.insert(line.begin(), {first, block});
  return line;
}

bool forces_a_reply(const Game& game, const Position& position, Move move) {
  const Position next = game.play(position, move);
  return game.has_forcing_moves() && !game.outcome(next) && !game.blocking_moves(next).empty();
}

bool ends_the_game(const Game& game, Position position, const std::vector<Move>& line) {
  for (const Move move : line) position = game.play(position, move);
  return game.outcome(position).has_value();
}

}  // namespace qubic
