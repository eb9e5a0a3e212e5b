#pragma once

#include <string_view>

#include "engine/rules/game.h"

// Boards as people write them: as format_position does, or with each layer, row or cell set apart,
// on one line or several. The text is in lower case, with plain spaces.

namespace qubic {

// What may stand between the pieces of a board, and between moves.
inline constexpr std::string_view kListSeparators = " \t\r\n,;\"'()[]";

// The length of the board, with its side to move, that the text starts with; 0 if it has none.
std::size_t board_length(const Game& game, std::string_view text);

// Whether the text is some whole rows of a board and nothing else, so that more must follow.
bool is_unfinished_board(const Game& game, std::string_view text);

// Reads the first board_length() of a text. Throws InputError.
Position read_board(const Game& game, std::string_view text);

}  // namespace qubic
