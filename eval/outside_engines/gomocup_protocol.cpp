#include "eval/outside_engines/gomocup_protocol.h"

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

Rules gomocup_rules(std::int64_t columns, std::int64_t rows) {
  return Rules::parse(fmt::format("grid:{}x{},line=5", columns, rows));
}

std::string gomocup_point(const Game& game, int cell) {
  const auto [cube, layer, row, column] = game.board().coordinates(cell);
  return fmt::format("{},{}", column, row);
}

int parse_gomocup_point(const Game& game, std::string_view text) {
  const std::vector<std::string_view> numbers = split(text, ',');
  if (numbers.size() != 2) throw InputError("expected X,Y, got {}", quote(text));
  const auto coordinate = [](std::string_view number, int side) {
    return static_cast<int>(parse_integer(number, 0, side - 1));
  };
  const int column = coordinate(numbers[0], game.board().columns());
  return *game.board().cell_at({0, 0, coordinate(numbers[1], game.board().rows()), column});
}

}  // namespace qubic
