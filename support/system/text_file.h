#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "support/system/files.h"

namespace qubic {

inline constexpr std::size_t kLongestLine = 16384;

// Text as editors and word processors save it, made plain: UTF-8 without a byte-order mark, LF line
// ends, ordinary spaces. Throws InputError for binary data or a line over kLongestLine bytes.
std::string plain_text(std::string_view bytes, std::string_view file_name);

std::string read_text_file(const Path& path, std::size_t max_bytes);

// Visits each line that holds anything but a #-comment, trimmed and without the comment.
// An InputError from `visit` gains the file name and line number.
void for_each_line(std::string_view text, std::string_view file_name,
                   const std::function<void(std::string_view line, int number)>& visit);

}  // namespace qubic
