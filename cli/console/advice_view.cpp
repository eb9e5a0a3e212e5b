#include "cli/console/advice_view.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/notation/notation.h"
#include "eval/pictures/board_view.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string cells_text(const Game& game, Bitboard cells) {
  std::vector<std::string> names;
  for (const int cell : BitsOf{cells}) {
    const Board& board = game.board();
    names.push_back(
        game.rules().gravity
            ? fmt::format("{}^{}", format_column(game, board.stack(cell)), board.level(cell) + 1)
            : format_cell(game, cell));
  }
  return fmt::format("{}", fmt::join(names, " "));
}

using OpenLinesBySide = std::array<std::vector<OpenLine>, 2>;

void list_open_lines(const Game& game, const std::vector<OpenLine>& lines, Player side,
                     std::vector<std::string>& rows) {
  constexpr std::size_t kMostListed = 5;
  rows.push_back(fmt::format("Open lines of {}{}:{}", marker(letter_of(game, side)),
                             game.rules().wild ? " marks, for either player" : "",
                             lines.empty() ? " none" : ""));
  const char* const urgent = game.rules().misere ? " <- loses" : " <- now";
  for (const OpenLine& line : std::span(lines).first(std::min(kMostListed, lines.size()))) {
    rows.push_back(fmt::format("  has {}, needs {}{}", cells_text(game, line.held),
                               cells_text(game, line.gaps),
                               line.can_be_completed_now ? urgent : ""));
  }
  if (lines.size() > kMostListed)
    rows.push_back(fmt::format("  and {} more, no nearer to complete", lines.size() - kMostListed));
}

// Who would complete a line on the cell, or else who would leave one a mark short.
std::string threat_sign(const Game& game, const OpenLinesBySide& lines, int cell,
                        const Style& style) {
  for (const int gaps : {1, 2}) {
    std::string letters;
    for (const Player side : {Player::kFirst, Player::kSecond}) {
      if (std::ranges::any_of(lines[index_of(side)], [&](const OpenLine& line) {
            return count_of(line.gaps) == gaps && (line.gaps & bit(cell)) != 0;
          }))
        letters += letter_of(game, side);
    }
    if (letters.empty()) continue;
    return style.paint(fmt::format("{:>2}{}", letters, gaps == 1 ? '!' : '+'),
                       gaps == 1 ? Colour::kRed : Colour::kYellow);
  }
  return "";
}

}  // namespace

std::string hint_text(const Game& game, const Hint& hint) {
  std::string text = fmt::format("Hint: {}.", format_move(game, hint.move));
  if (!hint.value) return text;
  return fmt::format("{} With best play this position is a proved {} for you.", text,
                     format_value(hint.value));
}

std::string threats_text(const History& history, const Style& style) {
  const Game& game = history.game();
  const Position& position = history.position();
  const OpenLinesBySide lines{open_lines(game, position, Player::kFirst),
                              open_lines(game, position, Player::kSecond)};
  std::vector<std::string> rows{"At x! X completes a line, and at x+ leaves one a mark short."};
  if (game.rules().gravity)
    rows.push_back(
        fmt::format("{0}^2 is column {0}, second from the bottom.", format_column(game, 4)));
  for (const Player side : {Player::kFirst, Player::kSecond})
    list_open_lines(game, lines[index_of(side)], side, rows);
  const CellText marks = mark_text(history, style);
  const CellText signs = [&](int cell) {
    const std::string sign = threat_sign(game, lines, cell, style);
    return sign.empty() ? marks(cell) : sign;
  };
  return to_text(captioned(draw_board(game, style, signs), rows));
}

std::string finished_line_text(const Game& game, const Position& position) {
  for (const Bitboard line : game.board().lines()) {
    if ((line & ~position.marks[0]) != 0 && (line & ~position.marks[1]) != 0) continue;
    return fmt::format("The line is {}, {}.", cells_text(game, line), direction_of(game, line));
  }
  return "";
}

std::string position_text(const History& history) {
  const Game& game = history.game();
  const std::string start =
      history.start() == Position() ? "" : format_position(game, history.start()) + " ";
  const std::string moves(trim(start + format_moves(game, history.moves())));
  return fmt::format("Position:\n{}\nMoves:\n{}\n", format_position(game, history.position()),
                     moves.empty() ? "startpos" : moves);
}

}  // namespace qubic
