#include "eval/books/book_file.h"

#include <algorithm>

#include "engine/rules/notation.h"
#include "eval/strength/position_file.h"
#include "support/core/lines.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

constexpr std::size_t kLargestBook = 64 * kMegabyte;

// "# qubic-book 1 for GAME". False if the text starts otherwise.
bool check_heading(const Game& game, std::string_view text, const Path& path) {
  const std::string line = keyword(text.substr(0, text.find_first_of("\r\n")));
  const std::vector<std::string_view> parts = words(line, " \t");
  if (parts.size() < 3 || parts[0] != "#" || parts[1] != kBookFormat.name) return false;
  with_origin(path.string() + ":1", [&] {
    kBookFormat.check_version(parse_integer(parts[2], 1, 1'000'000));
    if (parts.size() < 5) return;
    // A spreadsheet pads the line with its separator.
    const Rules rules = Rules::parse(parts[4].substr(0, parts[4].find_last_not_of(",;") + 1));
    if (rules != game.rules()) {
      throw InputError("this book is for {}, not {}", rules.name(), game.name())
          .with_remedy("see", "game");
    }
  });
  return true;
}

Book parse_book(const Game& game, std::string_view text, const Path& path) {
  Book book;
  std::map<Position, Position> as_written;
  // A win by threats from the start needs no entries.
  if (check_heading(game, text, path) && !Lines(text, path.string()).next()) return book;
  read_rows(game, text, path.string(), RowUse::kTest, [&](const History& start, MoveSet moves) {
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

}  // namespace

std::string format_book(const Game& game, const Book& book) {
  std::vector<TestPosition> rows;
  for (const auto& [position, move] : book) rows.push_back({position, MoveSet(move)});
  std::ranges::stable_sort(rows, {}, [](const TestPosition& row) { return row.position.ply(); });
  return fmt::format(
      "# {} {} for {}\n# A position, which stands for its symmetric forms too, and the move.\n{}",
      kBookFormat.name, kBookFormat.version, game.name(), format_positions(game, rows));
}

Book read_book(const Game& game, const Path& path) {
  return parse_book(game, read_text_file(path, kLargestBook), path);
}

Book read_book_to_replace(const Game& game, const Path& path) {
  require_parent_directory(path);
  if (!std::filesystem::exists(path)) return {};
  const std::string text = read_text_file(path, kLargestBook);
  if (text.empty()) return {};
  if (!check_heading(game, text, path))
    throw InputError("{} exists and is not a book that qubic wrote", printable(path.string()));
  return parse_book(game, text, path);
}

}  // namespace qubic
