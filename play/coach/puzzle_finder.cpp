#include "play/coach/puzzle_finder.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/tactics/move_scores.h"
#include "eval/agents/referee.h"
#include "support/core/error.h"

namespace qubic {
namespace {

// In the solver's nodes, which keeps a seed's puzzles the same on any machine. Under gravity a node
// has few moves, and costs less.
std::int64_t nodes_for_a_proof(const Game& game) { return game.rules().gravity ? 1500 : 200; }
std::int64_t nodes_for_a_ruling(const Game& game) { return game.rules().gravity ? 6000 : 1500; }
std::int64_t patience_for(const Game& game) { return game.rules().gravity ? 300'000 : 120'000; }

int distance(const Game& game, const Puzzle& puzzle, const PuzzleWish& wish) {
  if (wish.length) return std::abs(puzzle.length - *wish.length);
  if (!wish.difficulty) return 0;
  return std::abs(static_cast<int>(puzzle.difficulty(game)) - static_cast<int>(*wish.difficulty));
}

}  // namespace

std::string PuzzleWish::misfit_text(const Game& game, const Puzzle& puzzle) const {
  if (distance(game, puzzle, *this) == 0) return "";
  if (length) return fmt::format("No puzzle of length {} turned up. This is the nearest.", *length);
  const auto name = [](Difficulty how) { return difficulty_names()[static_cast<int>(how)]; };
  return fmt::format("No {} puzzle turned up, so this one is {}.", name(*difficulty),
                     name(puzzle.difficulty(game)));
}

PuzzleFinder::PuzzleFinder(const Game& game, const AgentFactory& player, SolverOptions solver,
                           std::uint64_t seed, const Monitor& monitor)
    : game_(game),
      player_(player.create()),
      rng_(seed),
      monitor_(monitor),
      prover_(game, monitor, std::move(solver)) {}

Puzzle PuzzleFinder::next(const PuzzleWish& wish) {
  constexpr int kThemes = 3;
  const bool has_threats = game_.has_forcing_moves();
  const Theme theme =
      wish.theme.value_or(has_threats ? static_cast<Theme>(rng_.below(kThemes)) : Theme::kQuiet);
  if (theme != Theme::kQuiet && !has_threats)
    throw InputError("{} has only quiet puzzles, since no move in it forces a reply", game_.name());

  std::optional<Puzzle> puzzle = search(theme, wish);
  const auto fits = [&] { return puzzle && distance(game_, *puzzle, wish) == 0; };
  if (!fits() && !wish.theme && has_threats && theme != Theme::kThreats) {
    if (auto commoner = search(Theme::kThreats, wish)) puzzle = std::move(commoner);
  }
  if (!puzzle) {
    throw InputError(
        "found no {}puzzle in games of {}. A puzzle needs a win that can be proved quickly, so "
        "try another seed, a smaller board or a shorter line",
        wish.theme ? "such " : "", game_.name());
  }
  already_set_.insert(puzzle->position);
  return std::move(*puzzle);
}

std::optional<Puzzle> PuzzleFinder::search(Theme theme, const PuzzleWish& wish) {
  const std::int64_t patience = patience_for(game_);
  constexpr std::int64_t kTimesLongerForAny = 3;
  constexpr std::int64_t kCostOfAPosition = 4;
  constexpr std::int64_t kThreatNodesInANode = 200;
  const auto misfit = [&](const Puzzle& puzzle) {
    return std::pair(distance(game_, puzzle, wish), already_set_.contains(puzzle.position));
  };
  std::optional<Puzzle> nearest;
  const auto is_nearer = [&](const Puzzle& puzzle) {
    return !nearest || misfit(puzzle) < misfit(*nearest);
  };
  prover_.forget();
  const auto work = [&] {
    return prover_.nodes() + prover_.threats().nodes_searched() / kThreatNodesInANode;
  };
  for (std::int64_t cost = -work();;) {
    for (const Position& position : positions_of_a_game()) {
      std::optional<Puzzle> puzzle = theme == Theme::kThreats ? threats_puzzle(position)
                                     : theme == Theme::kDefence
                                         ? defence_puzzle(position, is_nearer)
                                         : quiet_puzzle(position, is_nearer);
      if (puzzle && is_nearer(*puzzle)) nearest = std::move(puzzle);
      if (nearest && misfit(*nearest) == std::pair(0, false)) return nearest;
      cost += kCostOfAPosition;
      if (cost + work() > patience * (nearest ? 1 : kTimesLongerForAny)) return nearest;
    }
  }
}

// In random order, and never none.
std::vector<Position> PuzzleFinder::positions_of_a_game() {
  constexpr int kRandomPlies = 2;
  player_->new_game(rng_.next());
  std::vector<Position> positions;
  for (History history(game_); !history.is_over();) {
    const Position& position = positions.emplace_back(history.position());
    history.play(position.ply() < kRandomPlies
                     ? random_move(game_.legal_moves(position), rng_)
                     : ask_for_move(*player_, history, {.monitor = monitor_}).move);
    monitor_.throw_if_stopped();
    std::swap(positions.back(), positions[rng_.below(positions.size())]);
  }
  return positions;
}

std::optional<Puzzle> PuzzleFinder::threats_puzzle(const Position& position) {
  if (game_.sensible_moves(position).size() == 1) return std::nullopt;
  const std::optional<ThreatSequence> win = prover_.threats().find_shortest_win(position);
  if (!win || win->threats() == 0) return std::nullopt;
  Puzzle puzzle{Theme::kThreats, position, Outcome::kWin,
                prover_.threats().with_blocks(position, *win), win->threats()};
  for (const Move move : game_.legal_moves(position)) {
    if (!prover_.win_by_threats(position, move, puzzle.length).empty())
      puzzle.right_moves.insert(move);
  }
  return puzzle;
}

std::optional<Puzzle> PuzzleFinder::defence_puzzle(const Position& position,
                                                   const Filter& is_worth_proving) {
  ThreatSearch& threats = prover_.threats();
  const MoveSet moves = game_.sensible_moves(position);
  if (moves.size() == 1 || threats.find_win(position)) return std::nullopt;
  const std::optional<ThreatSequence> danger = threats.find_shortest_win_after_pass(position);
  if (!danger || danger->threats() == 0) return std::nullopt;
  Puzzle puzzle{Theme::kDefence, position, Outcome::kLoss, {}, danger->threats()};
  if (!is_worth_proving(puzzle)) return std::nullopt;
  const MoveSet parries = threats.safe_moves(position, moves);
  if (2 * parries.size() > moves.size()) return std::nullopt;
  const auto defences = moves_that_reach(Outcome::kDraw, position, parries, parries.size());
  if (!defences || defences->empty()) return std::nullopt;

  puzzle.right_moves = *defences;
  puzzle.solution = {score_moves(game_, position).best_of(*defences)[0]};
  const auto value = prover_.value_of(position, puzzle.solution[0], nodes_for_a_proof(game_));
  if (!value) return std::nullopt;
  puzzle.value = *value;
  return puzzle;
}

std::optional<Puzzle> PuzzleFinder::quiet_puzzle(const Position& position,
                                                 const Filter& is_worth_proving) {
  const MoveSet moves = game_.sensible_moves(position);
  if (moves.size() < 3 || prover_.threats().find_win(position)) return std::nullopt;
  // With more than these to decide, one is nearly always left undecided.
  constexpr int kMostOpenMoves = 12;
  MoveSet open;
  for (const Move move : moves) {
    const Position next = game_.play(position, move);
    if (game_.outcome(next) || forces_a_reply(game_, position, move) ||
        prover_.threats().find_win(next))
      continue;
    open.insert(move);
    if (open.size() > kMostOpenMoves) return std::nullopt;
  }
  if (open.empty()) return std::nullopt;
  const Solution solution = prover_.solve(position, nodes_for_a_proof(game_), position.mover());
  if (solution.value != Outcome::kWin || !solution.move ||
      forces_a_reply(game_, position, *solution.move))
    return std::nullopt;

  const std::vector<Move> line =
      prover_.winning_line(position, *solution.move, nodes_for_a_proof(game_));
  Puzzle puzzle{Theme::kQuiet, position, Outcome::kWin, line, static_cast<int>(line.size() / 2)};
  if (!ends_the_game(game_, position, line) || !is_worth_proving(puzzle)) return std::nullopt;

  const auto wins = moves_that_reach(Outcome::kWin, position, open, moves.size() / 2);
  if (!wins) return std::nullopt;
  puzzle.right_moves = *wins;
  return puzzle;
}

// Nothing if a move cannot be decided, or if more than `most` reach the goal, a win or a draw.
std::optional<MoveSet> PuzzleFinder::moves_that_reach(Outcome goal, const Position& position,
                                                      MoveSet moves, int most) {
  const bool must_win = goal == Outcome::kWin;
  const Player side = must_win ? position.mover() : other(position.mover());
  const Budget budget{.nodes = nodes_for_a_ruling(game_), .monitor = monitor_};
  MoveSet reaching;
  for (const Move move : moves) {
    const auto ruling = prover_.solver().rule_on_win(side, game_.play(position, move), budget);
    monitor_.throw_if_stopped();
    if (!ruling) return std::nullopt;
    if (ruling->wins == must_win) reaching.insert(move);
    if (reaching.size() > most) return std::nullopt;
  }
  return reaching;
}

}  // namespace qubic
