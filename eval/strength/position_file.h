#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/rules/game.h"
#include "support/system/files.h"

// Files of positions: one a line, optionally with a TAB and moves known to win.

namespace qubic {

struct TestPosition {
  Position position;
  MoveSet winning;  // Other moves may win too.

  bool operator==(const TestPosition&) const = default;
};

// Visits each line as for_each_line does. Refuses a file that is too large or has no such line.
void for_each_row(const Path& path, const std::function<void(std::string_view row)>& visit);

// Both throw InputError.
TestPosition parse_position_row(const Game& game, std::string_view row);
std::vector<TestPosition> read_positions(const Game& game, const Path& path);

std::string format_positions(const Game& game, const std::vector<TestPosition>& positions);

}  // namespace qubic
