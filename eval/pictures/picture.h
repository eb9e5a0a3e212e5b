#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qubic {

// A 24-row screen, less a remark, a piece of news and the prompt.
inline constexpr int kMostPictureRows = 21;

// A block of text, one string a row.
using Picture = std::vector<std::string>;

std::size_t screen_columns();

// Side by side, in as many rows as the screen's width needs.
Picture arranged(const std::vector<Picture>& panels);

// Whether the two go side by side.
bool fits_beside(const Picture& left, const Picture& right);

// The paragraphs, wrapped: beside the picture if there is room, and else below it.
Picture captioned(const Picture& picture, const std::vector<std::string>& paragraphs);

Picture picture_of(std::string_view text);
std::string to_text(const Picture& picture);

// Wrapped to the screen, with its line end.
std::string paragraph(std::string_view text);

}  // namespace qubic
