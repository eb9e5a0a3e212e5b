#pragma once

#include "eval/agents/book_agent.h"
#include "support/core/file_format.h"
#include "support/system/files.h"
#include "support/system/locks.h"

namespace qubic {

inline constexpr FileFormat kBookFormat{"qubic-book", 1};

// A file of positions with one move each, earliest first, under a comment that names the format,
// the game and the start.
std::string format_book(const Game& game, const Position& start, const Book& book);

// The comment is optional. Throws InputError, naming the line.
Book read_book(const Game& game, const Path& path);

// The file that a search for a book keeps saving, locked against another search.
class BookFile {
 public:
  // Throws InputError for a file that no search from this start wrote, or that is in use.
  BookFile(const Game& game, const Position& start, Path path, const Monitor& monitor = {});

  // The book to go on from: empty if there is no file yet.
  Book read() const;

  // The comments in the file stay, even those that were added during the search.
  void save(const Book& book) const;

 private:
  std::string text() const;

  const Game& game_;
  Position start_;
  Path path_;
  FileLock lock_;
};

}  // namespace qubic
