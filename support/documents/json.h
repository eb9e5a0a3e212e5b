#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "support/core/error.h"
#include "support/core/file_format.h"

namespace qubic {

using Json = nlohmann::ordered_json;

// One line of JSON, safe for a terminal. Bytes that are not UTF-8 become U+FFFD, and NaN and
// infinity become null.
std::string json_line(const Json& value);

// The same over several lines, for files that people may open.
std::string json_document(const Json& value);

// Throws InputError unless the text is a JSON object, nested at most 16 deep.
Json parse_json_object(std::string_view text);

// Throws InputError unless the object has a `format` and a `version` that fit.
void expect_format(const Json& object, FileFormat format);

// Like with_origin, but a missing field or a wrong type also becomes an InputError.
template <typename Read>
auto reading_json(std::string_view origin, Read read) {
  try {
    return with_origin(origin, read);
  } catch (const Json::exception& error) {
    throw InputError("{}: damaged: {}", origin, error.what());
  }
}

}  // namespace qubic
