#include "support/core/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <sstream>

#include <limits>
#include "support/core/error.h"

namespace qubic {
namespace {

constexpr std::size_t kLongestQuote = 80;

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

// The bytes of the control character with which the text starts, or 0. UTF-8 sorts as code points
// do.
std::size_t control_length(std::string_view text) {
  constexpr std::array<std::array<std::string_view, 2>, 5> kRanges{{
      {"\xc2\x80", "\xc2\x9f"},          // The C1 controls.
      {"\xd8\x9c", "\xd8\x9c"},          // The Arabic letter mark.
      {"\xe2\x80\x8e", "\xe2\x80\x8f"},  // Direction marks.
      {"\xe2\x80\xa8", "\xe2\x80\xae"},  // Line separators, embeddings and overrides.
      {"\xe2\x81\xa6", "\xe2\x81\xa9"},  // Isolates.
  }};
  const auto byte = static_cast<unsigned char>(text[0]);
  if (byte < 0x80) return byte < ' ' || byte == 0x7f ? 1 : 0;
  for (const auto& [first, last] : kRanges) {
    const std::string_view start = text.substr(0, first.size());
    if (start >= first && start <= last) return start.size();
  }
  return 0;
}

template <typename Number>
Number parse_number(std::string_view text, Number min, Number max, std::string_view kind) {
  std::istringstream stream(keyword(text));  // Emscripten's from_chars reads no reals.
  stream.imbue(std::locale::classic());
  Number value{};
  stream >> std::noskipws >> value;
  if (stream.fail() || !stream.eof() || value < min || value > max) {
    // A limit that is only that of the type is worth naming only to someone who may have passed it.
    if (max == std::numeric_limits<Number>::max() &&
        text.size() < std::numeric_limits<Number>::digits10)
      throw InputError("expected {} from {} upwards, got {}", kind, min, quote(text));
    throw InputError("expected {} from {} to {}, got {}", kind, min, max, quote(text));
  }
  return value;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

std::string keyword(std::string_view text) { return lower_case(plain_spaces(trim(text))); }

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (true) {
    const std::size_t end = text.find(separator);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t start = text.find_first_not_of(separators); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, start);
    pieces.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t control = control_length(text);
    shown += control > 0 ? '?' : text[0];
    text.remove_prefix(std::max<std::size_t>(control, 1));
  }
  return shown;
}

std::string shortened(std::string_view text, std::size_t most_bytes) {
  if (text.size() <= most_bytes) return printable(text);
  while (most_bytes > 0 && (text[most_bytes] & 0xc0) == 0x80) --most_bytes;  // Keep UTF-8 whole.
  return printable(text.substr(0, most_bytes)) + "...";
}

std::string quote(std::string_view text) { return "'" + shortened(text, kLongestQuote) + "'"; }

std::int64_t parse_integer(std::string_view text, std::int64_t min, std::int64_t max) {
  return parse_number(text, min, max, "a whole number");
}

double parse_real(std::string_view text, double min, double max) {
  return parse_number(text, min, max, "a number");
}

bool parse_switch(std::string_view text) {
  const std::string word = keyword(text);
  if (word == "on" || word == "true" || word == "yes" || word == "1") return true;
  if (word == "off" || word == "false" || word == "no" || word == "0") return false;
  throw InputError("expected on or off, got {}", quote(text));
}

std::string unknown_name(std::string_view kind, std::string_view name,
                         std::span<const std::string> valid) {
  std::string complaint = fmt::format("unknown {} {}", kind, quote(name));
  if (valid.empty()) return complaint;
  const std::string_view typed = name.substr(0, kLongestQuote);
  const auto last_part = [](std::string_view key) { return key.substr(key.rfind('.') + 1); };
  // A key in the wrong table is near the same key in the right one.
  const auto distance = [&](std::string_view other) {
    return std::min(edit_distance(typed, other),
                    edit_distance(last_part(typed), last_part(other)) + 2);
  };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  constexpr std::size_t kLongestList = 16;
  if (distance(nearest) > std::min<std::size_t>(2, typed.size() / 2) &&
      valid.size() <= kLongestList) {
    return fmt::format("{}; expected one of: {}", complaint, fmt::join(valid, ", "));
  }
  return fmt::format("{}; did you mean '{}'?", complaint, nearest);
}

std::size_t parse_choice(std::string_view kind, std::string_view text,
                         const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, keyword(text));
  if (found == choices.end()) throw InputError("{}", unknown_name(kind, text, choices));
  return found - choices.begin();
}

std::string with_commas(std::int64_t number) {
  std::string digits = std::to_string(number);
  const int first_digit = number < 0 ? 1 : 0;
  for (int at = static_cast<int>(digits.size()) - 3; at > first_digit; at -= 3) {
    digits.insert(at, 1, ',');
  }
  return digits;
}

std::vector<std::string> numbered_where_alike(const std::vector<std::string>& names) {
  std::vector<std::string> numbered;
  for (const std::string& name : names) {
    std::string unique = name;
    for (int copy = 2; std::ranges::count(numbered, unique) > 0; ++copy)
      unique = fmt::format("{} ({})", name, copy);
    numbered.push_back(unique);
  }
  return numbered;
}

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-./:=,+").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  if (printable(text) != text) {
    std::string escaped = "$'";
    for (const unsigned char byte : text)
      escaped +=
          plain(byte) ? std::string(1, static_cast<char>(byte)) : fmt::format("\\{:03o}", byte);
    return escaped + "'";
  }
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

std::string counted(std::int64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

std::string format_duration(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::max(seconds, 0.0));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace qubic
