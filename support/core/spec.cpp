#include "support/core/spec.h"

#include <algorithm>

#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/text_file.h"

namespace qubic {
namespace {

// Removes a value in single quotes from the front of `rest`. Inside it, '' is one quote.
std::string take_quoted(std::string_view& rest) {
  std::string value;
  while (rest.starts_with('\'')) {
    const std::size_t close = rest.find('\'', 1);
    if (close == std::string_view::npos) throw InputError("a quote is not closed");
    value += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('\'')) value += '\'';
  }
  rest = trim(rest);
  if (!rest.empty() && rest[0] != ',') throw InputError("{} follows a closing quote", quote(rest));
  return value;
}

std::string take_value(std::string_view& rest, bool takes_all) {
  const bool wholly_quoted = rest.starts_with('\'') && rest.find('\'', 1) == rest.size() - 1;
  if (takes_all ? wholly_quoted : rest.starts_with('\'')) return take_quoted(rest);
  const std::size_t end = takes_all ? rest.size() : std::min(rest.find(','), rest.size());
  const std::string_view value = trim(rest.substr(0, end));
  rest.remove_prefix(end);
  return std::string(value);
}

}  // namespace

AgentSpec::AgentSpec(std::string_view text) {
  if (text.size() > kLongestLine)
    throw InputError("longer than the limit of {} bytes", kLongestLine);
  const std::size_t colon = text.find(':');
  kind_ = lower_case(trim(text.substr(0, colon)));
  std::string_view rest = colon == std::string_view::npos ? "" : trim(text.substr(colon + 1));
  while (!rest.empty()) {
    const std::size_t equals = rest.find_first_of("=,");
    if (equals == std::string_view::npos || rest[equals] != '=') {
      throw InputError("expected KEY=VALUE, got {}; a value holding a comma goes in single quotes",
                       quote(rest.substr(0, equals)));
    }
    const std::string key = lower_case(trim(rest.substr(0, equals)));
    rest = trim(rest.substr(equals + 1));
    const std::string value = take_value(rest, key == "command");
    if (value.empty()) throw InputError("{} has no value", quote(key));
    if (!options_.emplace(key, value).second) throw InputError("{} is given twice", quote(key));
    if (!rest.empty()) rest = trim(rest.substr(1));
  }
}

std::optional<std::string> AgentSpec::text(const std::string& key) {
  valid_keys_.push_back(key);
  const auto option = options_.find(key);
  return option == options_.end() ? std::nullopt : std::optional(option->second);
}

std::optional<std::int64_t> AgentSpec::integer(const std::string& key, std::int64_t min,
                                               std::int64_t max) {
  const auto value = text(key);
  if (!value) return std::nullopt;
  return with_origin(key, [&] { return parse_integer(*value, min, max); });
}

std::optional<double> AgentSpec::real(const std::string& key, double min, double max) {
  const auto value = text(key);
  if (!value) return std::nullopt;
  return with_origin(key, [&] { return parse_real(*value, min, max); });
}

std::optional<bool> AgentSpec::on_or_off(const std::string& key) {
  const auto value = text(key);
  if (!value) return std::nullopt;
  return with_origin(key, [&] { return parse_switch(*value); });
}

void AgentSpec::finish() const {
  for (const auto& [key, value] : options_) {
    if (std::ranges::find(valid_keys_, key) == valid_keys_.end()) {
      throw InputError("{}", unknown_name("option", key, valid_keys_));
    }
  }
}

std::string AgentSpec::quote_value(std::string_view value) {
  if (value.find_first_of(",'") == std::string_view::npos && trim(value) == value) {
    return std::string(value);
  }
  std::string quoted = "'";
  for (const char letter : value) quoted.append(letter == '\'' ? 2 : 1, letter);
  return quoted + "'";
}

}  // namespace qubic
