#pragma once

#include "eval/agents/book_agent.h"
#include "support/core/file_format.h"
#include "support/system/files.h"

namespace qubic {

inline constexpr FileFormat kBookFormat{"qubic-book", 1};

// A file of positions with one move each, earliest first, under a comment that names the format,
// the game and the start.
std::string format_book(const Game& game, const Position& start, const Book& book);

// The comment is optional. Throws InputError, naming the line.
Book read_book(const Game& game, const Path& path);

// The book that a search which writes to `path` goes on from: empty if there is no file yet.
// Throws InputError for a file that no search from this start wrote, since it would be replaced.
Book read_book_to_replace(const Game& game, const Position& start, const Path& path);

}  // namespace qubic
