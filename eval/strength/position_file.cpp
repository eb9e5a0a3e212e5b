#include "eval/strength/position_file.h"

#include "engine/rules/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {

void for_each_row(const Path& path, const std::function<void(std::string_view row)>& visit) {
  constexpr std::size_t kLargestFile = 64 * kMegabyte;
  bool empty = true;
  for_each_line(read_text_file(path, kLargestFile), path.string(),
                [&](std::string_view row, int /*number*/) {
                  empty = false;
                  visit(row);
                });
  if (empty) throw InputError("{}: there are no positions in it", path.string());
}

TestPosition parse_position_row(const Game& game, std::string_view row) {
  // Editors turn TABs into spaces and spreadsheets add quotes, so the moves start at the first
  // digit.
  std::string plain(row);
  std::erase(plain, '"');
  const std::size_t moves = std::min(plain.find_first_of("0123456789"), plain.size());
  const std::size_t end = plain.find_last_not_of(" \t,;", moves == 0 ? 0 : moves - 1) + 1;
  TestPosition test{parse_unfinished_position(game, plain.substr(0, end))};
  for (const std::string_view move : words(std::string_view(plain).substr(moves), " \t,;")) {
    test.winning.insert(parse_move(game, test.position, move));
  }
  return test;
}

std::vector<TestPosition> read_positions(const Game& game, const Path& path) {
  std::vector<TestPosition> positions;
  for_each_row(path,
               [&](std::string_view row) { positions.push_back(parse_position_row(game, row)); });
  return positions;
}

std::string format_positions(const Game& game, const std::vector<TestPosition>& positions) {
  std::string text;
  for (const auto& [position, winning] : positions) {
    text += format_position(game, position);
    if (!winning.empty()) text += '\t' + format_moves(game, winning.to_vector());
    text += '\n';
  }
  return text;
}

}  // namespace qubic
