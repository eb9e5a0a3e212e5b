#pragma once

#include <string>
#include <string_view>

#include "support/system/files.h"

namespace qubic {

// Text as editors save it, as UTF-8 with LF line ends and no byte-order mark. UTF-16 is known by
// its mark. Throws InputError for binary data or a line over kLongestLine bytes.
std::string plain_text(std::string_view bytes, std::string_view file_name);

std::string read_text_file(const Path& path, std::size_t max_bytes);

}  // namespace qubic
