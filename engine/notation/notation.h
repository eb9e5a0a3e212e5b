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

// Layer, row and column, or row and column on a flat board, also under gravity.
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
