#pragma once

#include <string>

#include "eval/agents/game_record.h"
#include "eval/pictures/style.h"

namespace qubic {

// The console's texts about one game, which fit the screen's width.
class GameView {
 public:
  GameView(const GameRecord& record, const Style& style)
      : game_(record.game()), record_(record), style_(style) {}

  std::string title() const;

  // "X (name)"
  std::string player(Player seat) const;

  // The board, and beside it the end of the log.
  std::string screen() const;

  // The log's last rows, then one that says who quit.
  std::string log_of_quitting(Player quitter) const;

  // Who forfeited, and why. Someone must have.
  std::string forfeit() const;

  // Each side's times, the last screen, the outcome and the winner's score. The game must be over.
  std::string ending() const;

 private:
  std::string log_row(std::size_t turn, Player seat, const std::string& move,
                      const std::string& seconds) const;
  std::vector<std::string> log(std::size_t most_rows) const;
  std::string times(Player seat) const;

  const Game& game_;
  const GameRecord& record_;
  Style style_;
};

// What a move is made of: "layer row column".
std::string form_of_a_move(const Game& game);

}  // namespace qubic
