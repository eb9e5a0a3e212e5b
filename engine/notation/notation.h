#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/rules/game.h"

// Moves and positions as text. Output has one form; input also takes what people type.
// The parsers throw InputError with the reason.

namespace qubic {

// 'x' or 'o'.
char letter_of(const Game& game, Player player);

// 'x', 'o' or '.'.
char letter_at(const Game& game, const Position& position, int cell);

// Whether a move's coordinates are joined by '-', as in 10-3.
inline bool has_long_coordinates(const Rules& rules) { return rules.longest_side() > 9; }

// Whether moves are printed in letters, as h8. They are read so on every flat board.
inline bool prints_letters(const Rules& rules) {
  return rules.is_large() && rules.dimensions() == 2 && rules.columns <= 'z' - 'a' + 1;
}

// Whether the marks are shown as stones where lines cross, as Gomoku's players draw them.
inline bool is_drawn_on_lines(const Game& game) {
  return prints_letters(game.rules()) && !game.rules().gravity;
}

// A column of a flat board, or under gravity a stack, counted from 0: "h" or "8".
std::string format_column(const Game& game, int column);

// "Layer 2" or "Cube 1, layer 2", for the layer that holds the cell.
std::string layer_title(const Game& game, int cell);

// As a move there is written without gravity. Under gravity, always its coordinates in numbers.
std::string format_cell(const Game& game, int cell);

std::string format_move(const Game& game, Move move);
std::vector<std::string> move_names(const Game& game, std::span<const Move> moves);
std::string format_moves(const Game& game, std::span<const Move> moves);

// Both sides' moves in turn, with the second's in brackets: "111 (222) 333".
std::string line_text(const Game& game, std::span<const Move> moves);
std::string format_position(const Game& game, const Position& position);

// "win", "draw", "loss" or "unknown".
std::string format_value(std::optional<Outcome> value);

// Returns only legal moves.
Move parse_move(const Game& game, const Position& position, std::string_view text);

// Returns only positions that legal play can reach. The game may be over.
Position parse_position(const Game& game, std::string_view text);

// The same, but refuses a finished game.
Position parse_unfinished_position(const Game& game, std::string_view text);

// "X" for 'x', "O" for 'o'.
inline std::string marker(char letter) { return letter == 'x' ? "X" : "O"; }

}  // namespace qubic
