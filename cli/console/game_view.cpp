#include "cli/console/game_view.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "cli/console/advice_view.h"
#include "engine/notation/notation.h"
#include "eval/agents/forfeit.h"
#include "eval/pictures/board_view.h"
#include "play/session/score.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::size_t kFewestLogRows = 10;
constexpr std::size_t kLogRowsBelow = 3;

}  // namespace

std::string GameView::player(Player seat) const {
  constexpr std::size_t kLongestName = 24;
  const char letter = letter_of(game_, seat);
  return fmt::format("{} ({})", style_.paint(marker(letter), letter),
                     shortened(record_.name(seat), kLongestName));
}

std::string GameView::title() const {
  return paragraph(fmt::format("{}: {} against {}", game_.name(), player(Player::kFirst),
                               player(Player::kSecond))) +
         paragraph(rule_of(game_));
}

std::string GameView::log_row(std::size_t turn, Player seat, const std::string& move,
                              const std::string& seconds) const {
  const char letter = letter_of(game_, seat);
  return fmt::format("{:>4}  {} {:>9} {:>8}", turn + 1, style_.paint(marker(letter), letter), move,
                     seconds);
}

std::vector<std::string> GameView::log(std::size_t most_rows) const {
  const std::vector<Move>& moves = record_.history.moves();
  Picture rows{style_.paint("Turn  Player Move  Seconds", Colour::kDim)};
  for (std::size_t turn = moves.size() - std::min(moves.size(), most_rows - 1); turn < moves.size();
       ++turn) {
    rows.push_back(log_row(turn, record_.mover_of(turn), format_move(game_, moves[turn]),
                           fmt::format("{:.2f}", record_.cost_of(turn).seconds)));
  }
  return rows;
}

std::string GameView::screen() const {
  const Picture board = draw_marks(record_.history, style_);
  const Picture beside = log(std::max(board.size(), kFewestLogRows));
  if (fits_beside(board, beside)) return to_text(arranged({board, beside}));
  const int rows_left = kMostPictureRows - 1 - static_cast<int>(board.size());
  return to_text(board) + to_text(log(std::clamp<int>(rows_left, kLogRowsBelow, kFewestLogRows)));
}

std::string GameView::log_of_quitting(Player quitter) const {
  Picture rows = log(kFewestLogRows);
  rows.push_back(log_row(record_.plies(), quitter, "quit", ""));
  return fmt::format("{}The human quit: {} left the game.\n", to_text(rows), player(quitter));
}

std::string GameView::times(Player seat) const {
  const std::vector<double> times = record_.move_times(seat);
  if (times.empty()) return player(seat) + ": no moves\n";
  return paragraph(fmt::format("{}: total {:.2f} s, fastest {:.2f} s, slowest {:.2f} s",
                               player(seat), total_of(times), std::ranges::min(times),
                               std::ranges::max(times))) +
         paragraph(fmt::format("  Move times: {:.2f}", fmt::join(times, " ")));
}

std::string GameView::forfeit() const {
  const auto& [loser, reason, detail] = *record_.forfeit;
  return printable(fmt::format("{} forfeited: {}.", record_.name(loser),
                               Forfeit(reason, detail).what())) +
         "\n";
}

// The times come first, so that the finished line is still on a small screen at the end.
std::string GameView::ending() const {
  const std::string text = times(Player::kFirst) + times(Player::kSecond) + screen();
  const std::optional<Outcome> outcome = record_.outcome_for(Player::kFirst);
  if (outcome == Outcome::kDraw) return text + "DRAW — the board is full\n";
  const Player winner = outcome == Outcome::kWin ? Player::kFirst : Player::kSecond;
  const char letter = letter_of(game_, winner);
  return fmt::format("{}{}{}\n", text,
                     paragraph(fmt::format("{} wins. {}", player(winner),
                                           finished_line_text(game_, record_.history.position()))),
                     style_.paint(fmt::format("WINNER {} — Score {:.2f}", marker(letter),
                                              winners_score(record_.move_times(winner))),
                                  letter));
}

std::string form_of_a_move(const Game& game) {
  const Rules& rules = game.rules();
  constexpr std::array kByDimensions{"row column", "layer row column", "cube layer row column"};
  const std::string cell =
      rules.gravity           ? fmt::format("{}-{}", format_column(game, 0),
                                            format_column(game, game.board().stack_count() - 1))
      : prints_letters(rules) ? "like " + format_cell(game, rules.cell_count() / 2)
                              : kByDimensions[rules.dimensions() - 2];
  return rules.wild ? cell + " x|o" : cell;
}

}  // namespace qubic
