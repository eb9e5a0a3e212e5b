#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cli/command.h"

namespace qubic {

inline constexpr Flag kColorFlag{"color", "WHEN", "auto (default), always or never"};

// The values are ANSI codes.
enum class Colour : std::uint8_t { kDim = 2, kRed = 31, kGreen = 32, kYellow = 33, kPurple = 35 };

// Colours text, or leaves it alone where colour is not wanted.
class Style {
 public:
  explicit Style(bool coloured) : coloured_(coloured) {}

  // From --color, else NO_COLOR, TERM and whether stdout is a terminal.
  static Style from(const Arguments& arguments);

  std::string paint(std::string_view text, Colour colour) const;

  // In the colour of the mark 'x' or 'o'.
  std::string paint(std::string_view text, char letter) const {
    return paint(text, letter == 'x' ? Colour::kGreen : Colour::kPurple);
  }

 private:
  bool coloured_;
};

// "X" for 'x', "O" for 'o'.
inline std::string marker(char letter) { return letter == 'x' ? "X" : "O"; }

// Whether the descriptor is a terminal, and not a dumb one.
bool takes_escape_codes(int descriptor);

}  // namespace qubic
