#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "api/operation/options.h"
#include "engine/notation/notation.h"

namespace qubic {

Option colour_option();
Option layout_option();

// How a box's layers are drawn.
enum class Layout : std::uint8_t { kStacked, kSideBySide };

// The values are ANSI codes.
enum class Colour : std::uint8_t { kDim = 2, kRed = 31, kGreen = 32, kYellow = 33, kPurple = 35 };

// How the console looks. It colours text, or leaves it alone where colour is not wanted.
class Style {
 public:
  // From --layout and --color, else NO_COLOR, TERM and whether stdout is a terminal.
  static Style from(const Options& options);

  Layout layout() const { return layout_; }
  Style with(Layout layout) const { return {coloured_, layout}; }
  Style with_other_layout() const {
    return with(layout_ == Layout::kStacked ? Layout::kSideBySide : Layout::kStacked);
  }

  std::string paint(std::string_view text, Colour colour) const;

  // In the colour of the mark 'x' or 'o'.
  std::string paint(std::string_view text, char letter) const {
    return paint(text, letter == 'x' ? Colour::kGreen : Colour::kPurple);
  }

 private:
  Style(bool coloured, Layout layout) : coloured_(coloured), layout_(layout) {}

  bool coloured_;
  Layout layout_;
};

// Whether the descriptor is a terminal, and not a dumb one.
bool takes_escape_codes(int descriptor);

// Its width just now, or 80 if it is no terminal.
std::size_t terminal_columns(int descriptor);

}  // namespace qubic
