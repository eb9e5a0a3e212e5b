#include "play/coach/puzzle_attempt.h"

#include <fmt/format.h>

#include "engine/notation/notation.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// These only find a line to show. Whether a move is right is known without them.
constexpr std::int64_t kNodesForALine = 5000;

}  // namespace

PuzzleAttempt::PuzzleAttempt(const Game& game, Puzzle puzzle, const Monitor& monitor)
    : game_(game),
      theme_(puzzle.theme),
      right_moves_(puzzle.right_moves),
      history_(game, puzzle.position),
      solution_(std::move(puzzle.solution)),
      prover_(game, monitor) {}

PuzzleAttempt::Answer PuzzleAttempt::play(Move move) {
  if (theme_ == Theme::kThreats) return play_threat(move);
  if (theme_ == Theme::kQuiet) return play_quiet_move(move);
  if (!right_moves_.contains(move)) return turn_down(move, "loses", kNodesForALine);
  history_.play(move);
  solution_.clear();
  return {Result::kSolved, "Solved! That move is proved not to lose."};
}

PuzzleAttempt::Answer PuzzleAttempt::play_threat(Move move) {
  const Position position = history_.position();
  std::vector<Move> line =
      move == solution_[0] ? solution_ : prover_.win_by_threats(position, move, threats_left());
  if (!line.empty()) return reply_along(std::move(line));
  if (threats_left() == 0) return turn_down(move, "does not win at once", 0);
  if (!forces_a_reply(game_, position, move)) return turn_down(move, "makes no threat", 0);
  return turn_down(
      move,
      fmt::format("is a threat, but no win in {} starts so", counted(threats_left(), "threat")), 0);
}

PuzzleAttempt::Answer PuzzleAttempt::play_quiet_move(Move move) {
  const Position position = history_.position();
  if (forces_a_reply(game_, position, move))
    return turn_down(move, "forces a reply, and the task is to start quietly", 0);
  if (!right_moves_.contains(move)) return turn_down(move, "does not win", kNodesForALine);

  std::vector<Move> line =
      move == solution_[0] ? solution_ : prover_.winning_line(position, move, kNodesForALine);
  const bool threats_follow =
      line.size() > 2 &&
      prover_.threats().find_win(game_.play(game_.play(position, move), line[1])).has_value();
  if (!threats_follow) {
    history_.play(move);
    solution_.assign(line.begin() + 1, line.end());
    return {Result::kSolved, "Solved! That move is proved to win."};
  }
  theme_ = Theme::kThreats;
  Answer answer = reply_along(std::move(line));
  if (threats_left() > 0)
    answer.text += fmt::format(" Now win in {}.", counted(threats_left(), "threat"));
  return answer;
}

PuzzleAttempt::Answer PuzzleAttempt::reply_along(std::vector<Move> line) {
  history_.play(line[0]);
  solution_.clear();
  if (history_.is_over()) return {Result::kSolved, "Solved!"};
  history_.play(line[1]);
  solution_.assign(line.begin() + 2, line.end());
  return {Result::kRight, fmt::format("Right. The reply is {}.", format_move(game_, line[1]))};
}

PuzzleAttempt::Answer PuzzleAttempt::turn_down(Move move, std::string why, std::int64_t nodes) {
  const Position next = game_.play(history_.position(), move);
  const Solution reply = prover_.solve(next, nodes, next.mover());
  std::vector<Move> refutation;
  if (reply.value == Outcome::kWin) {
    if (reply.move) refutation = prover_.winning_line(next, *reply.move, nodes);
    why = refutation.empty() ? "loses" : "loses to " + line_text(game_, refutation);
  } else if (reply.value == Outcome::kDraw) {
    why = "only draws";
  }
  return {Result::kWrong, fmt::format("{} {}. Try another.", format_move(game_, move), why),
          refutation};
}

}  // namespace qubic
