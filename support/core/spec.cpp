#include "support/core/spec.h"

#include <algorithm>

#include "support/core/error.h"
#include "support/core/text.h"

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
  const std::string_view after_quote = trim(rest.substr(std::min(rest.find('\'', 1), rest.size())));
  const bool wholly_quoted =
      rest.starts_with('\'') && (after_quote == "'" || after_quote.starts_with("',"));
  if (takes_all ? wholly_quoted : rest.starts_with('\'')) return take_quoted(rest);
  const std::size_t end = takes_all ? rest.size() : std::min(rest.find(','), rest.size());
  const std::string_view value = trim(rest.substr(0, end));
  rest.remove_prefix(end);
  return std::string(value);
}

}  // namespace

Spec::Spec(std::string_view text) {
  if (text.size() > kLongestLine)
    throw InputError("longer than the limit of {} bytes", kLongestLine);
  const std::size_t colon = text.find(':');
  kind_ = keyword(text.substr(0, colon));
  std::string_view rest = colon == std::string_view::npos ? "" : text.substr(colon + 1);
  while (!rest.empty()) {
    const std::size_t key_end = std::min(rest.find_first_of("=,"), rest.size());
    Option option{keyword(rest.substr(0, key_end))};
    rest.remove_prefix(key_end);
    if (rest.starts_with('=')) {
      rest = trim(rest.substr(1));
      option.value = take_value(rest, option.key == "command" || option.key == "cmd");
      if (option.value->empty()) throw InputError("{} has no value", quote(option.key));
    }
    if (!rest.empty()) rest.remove_prefix(1);
    if (option.key.empty() && !option.value) continue;
    if (has(option.key)) throw InputError("{} is given twice", quote(option.key));
    options_.push_back(std::move(option));
  }
}

bool Spec::has(const std::string& key) const {
  return std::ranges::count(options_, key, &Option::key) > 0;
}

const Spec::Option* Spec::ask_for(const std::string& key) {
  valid_keys_.push_back(key);
  const auto option = std::ranges::find(options_, key, &Option::key);
  return option == options_.end() ? nullptr : &*option;
}

std::optional<std::string> Spec::text(const std::string& key) {
  const Option* const option = ask_for(key);
  if (option == nullptr) return std::nullopt;
  if (!option->value) throw InputError("{} has no value", quote(key));
  return option->value;
}

std::vector<std::pair<std::string, std::string>> Spec::with_prefix(std::string_view prefix) {
  std::vector<std::pair<std::string, std::string>> found;
  for (const auto& [key, value] : options_) {
    if (key.starts_with(prefix))
      found.emplace_back(ask_for(key)->key.substr(prefix.size()), value.value_or(""));
  }
  return found;
}

std::optional<std::string> Spec::argument() {
  if (options_.empty() || options_[0].value) return std::nullopt;
  return ask_for(options_[0].key)->key;
}

std::optional<std::int64_t> Spec::integer(const std::string& key, std::int64_t min,
                                          std::int64_t max) {
  const auto value = text(key);
  if (!value) return std::nullopt;
  return with_origin(key, [&] { return parse_integer(*value, min, max); });
}

std::optional<double> Spec::real(const std::string& key, double min, double max) {
  const auto value = text(key);
  if (!value) return std::nullopt;
  return with_origin(key, [&] { return parse_real(*value, min, max); });
}

std::optional<bool> Spec::on_or_off(const std::string& key) {
  const Option* const option = ask_for(key);
  if (option == nullptr) return std::nullopt;
  return !option->value || with_origin(key, [&] { return parse_switch(*option->value); });
}

void Spec::finish() const {
  bool follows_value = false;
  for (const auto& [key, value] : options_) {
    if (std::ranges::count(valid_keys_, key) == 0) {
      throw InputError(
          "{}{}", unknown_name("option", key, valid_keys_),
          follows_value && !value ? " (a value holding a comma goes in single quotes)" : "");
    }
    follows_value = value.has_value();
  }
}

std::string Spec::quote_value(std::string_view value) {
  if (value.find_first_of(",'") == std::string_view::npos && trim(value) == value) {
    return std::string(value);
  }
  std::string quoted = "'";
  for (const char letter : value) quoted.append(letter == '\'' ? 2 : 1, letter);
  return quoted + "'";
}

}  // namespace qubic
