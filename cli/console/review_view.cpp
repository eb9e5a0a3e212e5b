#include "cli/console/review_view.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/console/advice_view.h"
#include "engine/notation/notation.h"
#include "eval/pictures/board_view.h"
#include "support/present/table.h"

namespace qubic {
namespace {

std::string side_name(const Review& review, Player side) {
  return title_of(review.history.game(), side);
}

std::string short_name(const Review& review, Player side) {
  const Game& game = review.history.game();
  return game.rules().wild ? std::to_string(index_of(side) + 1) : marker(letter_of(game, side));
}

std::string standing_text(const Standing& standing) {
  if (standing.proved) return format_value(standing.proved);
  return standing.is_proved_not_lost ? "not lost" : fmt::format("{:.0f}%", 100 * standing.score());
}

// One column of the graph for each of these turns, `width` characters wide.
Picture graph_strip(const Review& review, std::size_t first, std::size_t end, std::size_t width,
                    const Style& style) {
  constexpr int kRowsASide = 3;
  constexpr std::size_t kTurnsALabel = 5;
  Picture rows;
  for (int row = kRowsASide; row >= -kRowsASide; --row) {
    const Player side = row > 0 ? Player::kFirst : Player::kSecond;
    const std::string label = row == 0                      ? "even"
                              : std::abs(row) == kRowsASide ? short_name(review, side) + " wins"
                                                            : "";
    std::string bars;
    for (std::size_t turn = first; turn < end; ++turn) {
      const Standing standing = review.standing_after(turn, side);
      const char bar = standing.proved ? '#' : ':';
      const bool reaches = std::lround(kRowsASide * standing.chances.value()) >= std::abs(row);
      const char sign = row == 0  ? (standing.proved == Outcome::kDraw ? bar : '-')
                        : reaches ? bar
                                  : ' ';
      bars.append(width, sign);
    }
    bars.erase(bars.find_last_not_of(' ') + 1);
    rows.push_back(
        fmt::format("{:>6} |{}", label,
                    row == 0 ? bars : style.paint(bars, letter_of(review.history.game(), side))));
  }
  std::string signs;
  std::string numbers;
  for (std::size_t turn = first; turn < end; ++turn) {
    const Verdict verdict = turn == 0 ? Verdict::kOk : review.moves[turn - 1].verdict;
    signs += fmt::format("{:{}}", " ?!"[static_cast<int>(verdict)], width);
    if (turn % kTurnsALabel == 0)
      numbers = fmt::format("{:{}}{}", numbers, (turn - first) * width, turn);
  }
  rows.push_back(fmt::format("{:8}{}", "", style.paint(signs, Colour::kRed)));
  rows.push_back(fmt::format("{:>6}  {}", "turn", numbers));
  return rows;
}

std::string graph(const Review& review, const Style& style) {
  constexpr std::size_t kMargins = 12;
  const std::size_t turns = review.moves.size() + 1;
  const std::size_t room = std::max(screen_columns(), 2 * kMargins) - kMargins;
  const std::size_t width = std::clamp<std::size_t>(room / turns, 1, 3);
  std::string text;
  for (std::size_t first = 0; first < turns; first += room)
    text += to_text(graph_strip(review, first, std::min(turns, first + room), width, style));
  return text + paragraph("# is proved and : estimated. ? marks a mistake, and ! a blunder.");
}

std::string table_of_mistakes(const Review& review) {
  const Game& game = review.history.game();
  Table table{{"Turn", "Move", "Verdict", "Basis", "Chances", "Better"}, 6};
  for (std::size_t ply = 0; ply < review.moves.size(); ++ply) {
    const ReviewedMove& move = review.moves[ply];
    if (move.verdict == Verdict::kOk) continue;
    table.rows.push_back({std::to_string(ply + 1),
                          side_name(review, move.mover) + " " + format_move(game, move.move),
                          std::string(name_of(move.verdict)), move.proved ? "proved" : "estimate",
                          standing_text(move.before) + " -> " + standing_text(move.after),
                          format_move(game, move.better[0])});
  }
  return table.rows.empty() ? "No mistake was found.\n" : table.text();
}

std::string outlook(const Review& review, std::size_t plies) {
  const Standing first = review.standing_after(plies, Player::kFirst);
  if (first.proved == Outcome::kDraw) return "Proved: a draw.";
  if (first.proved) {
    const Player winner = first.proved == Outcome::kWin ? Player::kFirst : Player::kSecond;
    return fmt::format("Proved: {} wins.", side_name(review, winner));
  }
  return fmt::format("Estimate: {} wins {:.0f}%, draw {:.0f}%, {} wins {:.0f}%.",
                     side_name(review, Player::kFirst), 100 * first.chances.win,
                     100 * first.chances.draw, side_name(review, Player::kSecond),
                     100 * std::max(first.chances.loss(), 0.0F));
}

}  // namespace

std::string review_summary(const Review& review, const Style& style) {
  std::string text = graph(review, style) + "\n" + table_of_mistakes(review);
  if (!review.defeat) return text;
  std::string defeat = review.defeat_text();
  if (const auto ply = review.defeat->ply; ply && !review.moves[*ply].punishment.empty())
    defeat += " Punished by: " + line_text(review.history.game(), review.moves[*ply].punishment);
  return text + paragraph(defeat);
}

std::string review_screen(const Review& review, std::size_t plies, const Style& style) {
  const Game& game = review.history.game();
  const History shown = review.history.first_plies(plies);
  std::vector<std::string> notes{"The start."};
  if (plies > 0) {
    const ReviewedMove& move = review.moves[plies - 1];
    notes = {fmt::format("Turn {} of {}: {} plays {}.", plies, review.moves.size(),
                         side_name(review, move.mover), format_move(game, move.move))};
    if (move.verdict != Verdict::kOk) {
      notes.push_back(
          fmt::format("{}, {}: {} -> {}.",
                      style.paint(fmt::format("A {}", name_of(move.verdict)), Colour::kRed),
                      move.proved ? "proved" : "by estimate", standing_text(move.before),
                      standing_text(move.after)));
      notes.insert(notes.end(), {"", "Better: " + line_text(game, move.better)});
    }
    if (!move.punishment.empty())
      notes.insert(notes.end(), {"", "Punished by: " + line_text(game, move.punishment)});
  }
  notes.insert(notes.end(),
               {"", outlook(review, plies), finished_line_text(game, shown.position())});
  return to_text(captioned(draw_marks(shown, style), notes));
}

}  // namespace qubic
