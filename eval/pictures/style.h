#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/notation/notation.h"

namespace qubic {

// How a box's layers are drawn.
enum class Layout : std::uint8_t { kStacked, kSideBySide };

// The values are ANSI codes.
enum class Colour : std::uint8_t { kDim = 2, kRed = 31, kGreen = 32, kYellow = 33, kPurple = 35 };

// How the console looks. It colours text, or leaves it alone where colour is not wanted.
class Style {
 public:
  Style(bool coloured, Layout layout) : coloured_(coloured), layout_(layout) {}

  Layout layout() const { return layout_; }
  Style with(Layout layout) const { return {coloured_, layout}; }
  Style with_other_layout() const {
    return with(layout_ == Layout::kStacked ? Layout::kSideBySide : Layout::kStacked);
  }

  std::string paint(std::string_view text, Colour colour) const {
    if (!coloured_) return std::string(text);
    return fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text);
  }

  // In the colour of the mark 'x' or 'o'.
  std::string paint(std::string_view text, char letter) const {
    return paint(text, letter == 'x' ? Colour::kGreen : Colour::kPurple);
  }

 private:
  bool coloured_;
  Layout layout_;
};

}  // namespace qubic
