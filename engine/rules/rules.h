#pragma once

#include <string>
#include <string_view>

namespace qubic {

// Everything that tells one game from another.
struct Rules {
  int dimensions = 3;
  int size = 4;
  int line_length = 4;
  bool gravity = false;
  bool misere = false;  // Whoever completes a line loses.
  bool wild = false;    // A player places either mark.
  bool o_moves_first = false;

  // Reads a name such as "qubic" or "tic-tac-toe:size=4,misere". Throws InputError.
  static Rules parse(std::string_view name);

  // The one spelling that output and files use.
  std::string name() const;

  bool operator==(const Rules&) const = default;
};

}  // namespace qubic
