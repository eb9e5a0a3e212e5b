#include "support/documents/settings.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <limits>
#include <sstream>

#include "support/core/error.h"
#include "support/core/spaces.h"
#include "support/core/text.h"

namespace qubic {
namespace {

Settings::Value value_of(const toml::node& node) {
  if (const auto* flag = node.as_boolean()) return flag->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* real = node.as_floating_point()) return real->get();
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* array = node.as_array();
      array != nullptr && (array->empty() || array->is_homogeneous(toml::node_type::string))) {
    std::vector<std::string> texts;
    for (const toml::node& item : *array) texts.push_back(item.as_string()->get());
    return texts;
  }
  if (node.is_array())
    throw InputError(R"(a list may hold only strings; a pair of numbers is written as "0,30")");
  throw InputError("expected a number, true, false, a string or a list of strings");
}

toml::table parse_toml(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return toml::parse(
        plain_spaces(text));  // Text that was pasted from a page has no-break spaces.
  }
}

}  // namespace

Settings::Settings(std::string_view toml, const std::string& file_name) : file_name_(file_name) {
  // toml++ recurses once for each part of a dotted key, and has no limit of its own.
  constexpr int kMostDots = 4000;
  if (std::ranges::count(toml, '.') > kMostDots)
    throw InputError("{}: it has more dots than the limit of {}", file_name, kMostDots);
  toml::table root;
  try {
    root = parse_toml(toml);
  } catch (const toml::parse_error& error) {
    throw InputError("{}:{}: {}", file_name, error.source().begin.line,
                     printable(error.description()));
  }
  const auto add = [&](const std::string& key, const toml::node& node) {
    const std::string origin =
        fmt::format("{}:{}: {}", file_name, node.source().begin.line, printable(key));
    Entry entry{with_origin(origin, [&] { return value_of(node); }), origin};
    if (!entries_.emplace(lower_case(key), std::move(entry)).second) {
      throw InputError("{}: set twice", origin);
    }
  };
  for (const auto& [name, node] : root) {
    if (const toml::table* table = node.as_table()) {
      for (const auto& [key, item] : *table) add(fmt::format("{}.{}", name.str(), key.str()), item);
    } else {
      add(std::string(name.str()), node);
    }
  }
}

void Settings::assign(std::string_view assignment, std::string_view source) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos || assignment.size() > kLongestLine) {
    throw InputError("{}: expected KEY=VALUE, got {}", source, quote(assignment));
  }
  const std::string key = keyword(assignment.substr(0, equals));
  const std::string text(trim(assignment.substr(equals + 1)));
  const std::string origin = fmt::format("{} {}", source, printable(key));
  Value value = text;
  try {
    const toml::table table = toml::parse("value = " + text);
    value = with_origin(origin, [&] { return value_of(*table.get("value")); });
  } catch (const toml::parse_error&) {
    // The shell has eaten the quotes of --set game="qubic".
    if (text.starts_with('[') && text.ends_with(']')) {
      const auto items = split(std::string_view(text).substr(1, text.size() - 2), ',');
      value = std::vector<std::string>(items.begin(), items.end());
    }
  }
  assign(key, std::move(value), origin);
}

void Settings::assign(const std::string& key, Value value, std::string origin) {
  entries_[key] = {std::move(value), std::move(origin), true};
}

void Settings::adopt(const Settings& other, const std::string& key, const Value& value) {
  if (other.has(key) && other.entries_.at(key).value == value)
    entries_.emplace(key, other.entries_.at(key));
}

template <typename Type>
const Type* Settings::find(const std::string& key, std::string_view expected) {
  valid_keys_.push_back(key);
  const auto entry = entries_.find(key);
  if (entry == entries_.end()) return nullptr;
  if (const Type* value = std::get_if<Type>(&entry->second.value)) return value;
  // Without its point, 4.0 would look like the whole number that was wanted.
  const double* const real = std::get_if<double>(&entry->second.value);
  throw InputError(
      "{}: expected {}, got {}", origin(key), expected,
      real != nullptr ? fmt::format("{:#}", *real) : shortened(to_toml(entry->second.value), 80));
}

void Settings::read(const std::string& key, bool& value) {
  if (const auto* found = find<bool>(key, "true or false")) value = *found;
}

void Settings::read(const std::string& key, std::optional<bool>& value) {
  if (has(key) && entries_[key].value == Value(std::string(kAuto))) erase(key);
  if (const auto* found = find<bool>(key, R"(true, false or "auto")")) value = *found;
}

void Settings::read(const std::string& key, std::string& value) {
  if (const auto* found = find<std::string>(key, "a string in quotes")) value = *found;
}

void Settings::read(const std::string& key, std::vector<std::string>& value) {
  constexpr const char* kExpected = R"(a list of strings, written as ["one", "two"])";
  if (const auto* found = find<std::vector<std::string>>(key, kExpected)) value = *found;
}

void Settings::read(const std::string& key, double& value, double min, double max) {
  if (const auto entry = entries_.find(key); entry != entries_.end()) {
    Value& written = entry->second.value;
    if (const auto* whole = std::get_if<std::int64_t>(&written)) {
      written = static_cast<double>(*whole);
    }
  }
  if (const auto* found = find<double>(key, "a number")) {
    value = with_origin(origin(key), [&] { return parse_real(fmt::to_string(*found), min, max); });
  }
}

void Settings::read(const std::string& key, std::int64_t& value, std::int64_t min,
                    std::int64_t max) {
  if (const auto* found = find<std::int64_t>(key, "a whole number")) {
    value =
        with_origin(origin(key), [&] { return parse_integer(fmt::to_string(*found), min, max); });
  }
}

void Settings::read(const std::string& key, int& value, int min, int max) {
  std::int64_t wide = value;
  read(key, wide, min, max);
  value = static_cast<int>(wide);
}

void Settings::read_version(FileFormat format) {
  int version = format.version;
  read("version", version, 1, std::numeric_limits<int>::max());
  with_origin(origin("version"), [&] { format.check_version(version); });
}

void Settings::finish() const {
  for (const auto& [key, entry] : entries_) {
    if (std::ranges::find(valid_keys_, key) == valid_keys_.end()) {
      throw InputError("{}: {}", entry.origin, unknown_name("key", key, valid_keys_));
    }
  }
}

std::string Settings::origin(const std::string& key) const {
  if (const auto entry = entries_.find(key); entry != entries_.end()) return entry->second.origin;
  return file_name_.empty() ? key : fmt::format("{}: {}", file_name_, key);
}

std::string Settings::to_toml(const Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    std::ostringstream out;
    out << toml::toml_formatter(toml::value(*text), toml::format_flags::allow_unicode_strings);
    return out.str();
  }
  if (const auto* texts = std::get_if<std::vector<std::string>>(&value)) {
    std::vector<std::string> items;
    for (const std::string& text : *texts) items.push_back(to_toml(text));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }
  return std::visit([](const auto& scalar) { return fmt::format("{}", scalar); }, value);
}

}  // namespace qubic
