#include "eval/books/book_file.h"

#include <algorithm>

#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "eval/positions/position_file.h"
#include "support/core/lines.h"
#include "support/formats/comments.h"
#include "support/system/output.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

constexpr std::size_t kLargestBook = 64 * kMegabyte;

// The start that "# qubic-book 1 for GAME [from POSITION]" gives. Nothing if the text has no
// heading.
std::optional<Position> read_heading(const Game& game, std::string_view text, const Path& path) {
  std::string line = keyword(text.substr(0, text.find_first_of("\r\n")));
  line.erase(line.find_last_not_of(",;") + 1);  // A spreadsheet pads it with its separator.
  const std::vector<std::string_view> parts = words(line, " \t");
  if (parts.size() < 3 || parts[0] != "#" || parts[1] != kBookFormat.name) return std::nullopt;
  return with_origin(path.string() + ":1", [&] {
    kBookFormat.check_version(parse_integer(parts[2], 1, 1'000'000));
    if (parts.size() > 4) Rules::parse(parts[4]).require(game.rules(), "this book is for");
    if (parts.size() < 7 || parts[5] != "from") return Position();
    return read_history(game, line.substr(parts[6].data() - line.data())).position();
  });
}

Book parse_book(const Game& game, std::string_view text, const Path& path) {
  Book book;
  std::map<Position, Position> as_written;
  // A win by threats from the start needs no entries.
  if (read_heading(game, text, path) && !Lines(text, path.string()).next()) return book;
  read_rows(game, text, path.string(), RowUse::kBook, [&](const PositionRow& row) {
    const History& start = row.start;
    const MoveSet moves = row.best;
    if (moves.size() != 1)
      throw InputError("a book has one move for a position, not {}", moves.size());
    const auto [position, symmetry] = game.symmetries().canonical(start.position());
    const Move move = symmetry->apply(moves[0]);
    const Move first = book.try_emplace(position, move).first->second;
    const Position earlier = as_written.try_emplace(position, start.position()).first->second;
    if (first == move) return;
    const PerMove<Move> stand_ins = game.symmetries().stand_ins(position);
    if (stand_ins[first] != stand_ins[move]) {
      throw InputError("an earlier line has another move for this position, there as {}",
                       format_position(game, earlier));
    }
  });
  return book;
}

constexpr Purpose kBookFile{"a book", [](const Path& file) {
                              return keyword(start_of_text(file)).find(kBookFormat.name) <
                                     kBookFormat.name.size();
                            }};

// A row is known by its position, in whichever symmetric form it is written.
std::string subject_of_row(const Game& game, std::string_view row) {
  try {
    std::string subject;
    read_rows(game, row, "", RowUse::kBook, [&](const PositionRow& read) {
      subject = format_position(game, game.symmetries().canonical(read.start.position()).position);
    });
    return subject;
  } catch (const InputError&) {
    return std::string(row);
  }
}

}  // namespace

std::string format_book(const Game& game, const Position& start, const Book& book) {
  std::vector<TestPosition> rows;
  for (const auto& [position, move] : book) rows.push_back({position, MoveSet(move)});
  std::ranges::stable_sort(rows, {}, [](const TestPosition& row) { return row.position.ply(); });
  return fmt::format(
      "# {} {} for {}{}\n# A position, which stands for its symmetric forms too, and the move.\n{}",
      kBookFormat.name, kBookFormat.version, game.name(),
      start == Position() ? "" : " from " + format_position(game, start),
      format_positions(game, rows));
}

Book read_book(const Game& game, const Path& path) {
  return parse_book(game, read_text_file(path, kLargestBook), path);
}

BookFile::BookFile(const Game& game, const Position& start, Path path, const Monitor& monitor)
    : game_(game), start_(start), path_(std::move(path)), lock_(path_, monitor) {
  require_replaceable(path_, kBookFile);
}

std::string BookFile::text() const {
  return std::filesystem::exists(path_) ? read_text_file(path_, kLargestBook) : "";
}

Book BookFile::read() const {
  const std::string stored = text();
  if (stored.empty()) return {};
  const std::optional<Position> its_start = read_heading(game_, stored, path_);
  if (!its_start)
    throw InputError("{} exists and is not a book that qubic wrote", printable(path_.string()));
  const SymmetryGroup& symmetries = game_.symmetries();
  if (symmetries.canonical(*its_start).position != symmetries.canonical(start_).position) {
    throw InputError("{} holds a book for another start, {}", printable(path_.string()),
                     format_position(game_, *its_start));
  }
  Book book = parse_book(game_, stored, path_);
  if (book.empty()) return book;
  read_rows(game_, stored, path_.string(), RowUse::kBook, [](const PositionRow& row) {
    if (row.has_notes || row.value)
      throw InputError("saving the book would lose this row's other columns; put them after a #");
  });
  return book;
}

void BookFile::save(const Book& book) const {
  std::string stored = text();
  stored.erase(0,
               stored.find('\n'));  // The heading is ours, whatever a spreadsheet has made of it.
  publish_file(path_, kBookFile,
               with_comments_of(stored, format_book(game_, start_, book),
                                std::bind_front(subject_of_row, std::cref(game_))));
}

}  // namespace qubic
