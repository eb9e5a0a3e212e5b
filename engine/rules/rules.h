#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace qubic {

// Everything that tells one game from another.
struct Rules {
  int columns = 4;
  int rows = 4;
  int layers = 4;  // 1 for a flat board.
  int line_length = 4;
  bool gravity = false;
  bool misere = false;  // Whoever completes a line loses.
  bool wild = false;    // A player places either mark.
  bool o_moves_first = false;
  int cubes = 1;      // More than 1 in four dimensions.
  bool wrap = false;  // Lines go on across the edges.

  // Reads a name such as "qubic", "grid:7x6,line=4,gravity" or "tic-tac-toe:size=4,misere". Throws
  // InputError.
  static Rules parse(std::string_view name);

  static std::vector<std::string> named_games();

  // The one spelling that output and files use.
  std::string name() const;

  // The same with only letters, digits and hyphens, for naming a file.
  std::string file_name() const;

  int cell_count() const { return columns * rows * layers * cubes; }
  int dimensions() const { return cubes > 1 ? 4 : layers > 1 ? 3 : 2; }
  int longest_side() const { return std::max({columns, rows, layers, cubes}); }

  // How many cells a stack has: gravity pulls through a box's layers, or a flat board's rows.
  int height() const { return layers > 1 ? layers : rows; }

  bool is_large() const { return cell_count() > 128; }

  // In these games the players mostly avoid building lines.
  bool is_misere_or_wild() const { return misere || wild; }

  // A large flat board, such as Gomoku's, on which play gathers round the marks and leaves most
  // cells alone.
  bool has_open_board() const {
    return is_large() && dimensions() == 2 && std::min(columns, rows) >= 2 * line_length &&
           !gravity && !is_misere_or_wild();
  }

  // For the rules of a file. Throws InputError, as "`subject` these rules, not those", and a
  // remedy that ends in the setting `game`.
  void require(const Rules& wanted, std::string_view subject,
               const std::string& remedy = "see") const;

  bool operator==(const Rules&) const = default;
};

}  // namespace qubic
