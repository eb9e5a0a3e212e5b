#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace qubic {

using Json = nlohmann::ordered_json;

// One line of JSON. Bytes that are not UTF-8 become U+FFFD, and NaN and infinity become null.
std::string json_line(const Json& value);

// Throws InputError unless the text is a JSON object, nested at most 16 deep.
Json parse_json_object(std::string_view text);

}  // namespace qubic
