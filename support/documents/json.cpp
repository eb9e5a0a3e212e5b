#include "support/documents/json.h"

namespace qubic {

std::string json_line(const Json& value) {
  const auto dump = [&](bool only_ascii) {
    return value.dump(-1, ' ', only_ascii, Json::error_handler_t::replace);
  };
  const std::string line = dump(false);
  return (printable(line) == line ? line : dump(true)) + '\n';
}

std::string json_document(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

void expect_format(const Json& object, FileFormat format) {
  format.check_name(object.value("format", ""));
  format.check_version(object.at("version"));
}

Json parse_json_object(std::string_view text) {
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    constexpr int kDeepest = 16;
    if (depth > kDeepest) throw InputError("damaged: nested deeper than {} levels", kDeepest);
    return true;
  };
  Json value = Json::parse(text, limit_depth, /*allow_exceptions=*/false);
  if (!value.is_object()) throw InputError("damaged: not a JSON object");
  return value;
}

}  // namespace qubic
