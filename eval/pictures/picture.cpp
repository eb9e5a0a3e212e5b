#include "eval/pictures/picture.h"

#include <unistd.h>

#include <algorithm>

#include "support/core/text.h"
#include "support/present/columns.h"
#include "support/system/terminal.h"

namespace qubic {
namespace {

constexpr std::size_t kGap = 3;

std::size_t width_of(const Picture& picture) {
  std::size_t width = 0;
  for (const std::string& row : picture) width = std::max(width, display_width(row));
  return width;
}

}  // namespace

std::size_t screen_columns() { return terminal_columns(STDOUT_FILENO); }

Picture arranged(const std::vector<Picture>& panels) {
  Picture whole;
  std::size_t top = 0;
  std::size_t left = 0;
  for (const Picture& panel : panels) {
    const std::size_t width = width_of(panel);
    if (left > 0 && left + width >= screen_columns()) {
      top = whole.size() + 1;
      left = 0;
    }
    whole.resize(std::max(whole.size(), top + panel.size()));
    for (std::size_t row = 0; row < panel.size(); ++row) {
      std::string& line = whole[top + row];
      line += std::string(left - display_width(line), ' ') + panel[row];
    }
    left += width + kGap;
  }
  return whole;
}

std::string to_text(const Picture& picture) {
  std::string text;
  for (const std::string& row : picture)
    text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  return text;
}

bool fits_beside(const Picture& left, const Picture& right) {
  return width_of(left) + kGap + width_of(right) < screen_columns();
}

Picture captioned(const Picture& picture, const std::vector<std::string>& paragraphs) {
  constexpr std::size_t kNarrowestCaption = 28;
  const std::size_t taken = width_of(picture) + kGap;
  const bool goes_beside = taken + kNarrowestCaption <= screen_columns();
  Picture caption = goes_beside ? Picture() : picture;
  for (const std::string& text : paragraphs) {
    if (!goes_beside && text.empty()) continue;
    for (std::string& row : wrapped(text, screen_columns() - (goes_beside ? taken : 0)))
      caption.push_back(std::move(row));
  }
  return goes_beside ? arranged({picture, caption}) : caption;
}

Picture picture_of(std::string_view text) {
  const std::vector<std::string_view> rows = words(text, "\n");
  return {rows.begin(), rows.end()};
}

std::string paragraph(std::string_view text) { return to_text(wrapped(text, screen_columns())); }

}  // namespace qubic
