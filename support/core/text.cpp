#include "support/core/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <numeric>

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

template <typename Number>
Number parse_number(std::string_view text, Number min, Number max, std::string_view kind) {
  const std::string typed = keyword(text);
  std::string_view digits = typed;
  if (digits.starts_with('+')) digits.remove_prefix(1);
  const char* const begin = std::to_address(digits.begin());
  const char* const end = std::to_address(digits.end());
  Number value{};
  const auto [stop, error] = std::from_chars(begin, end, value);
  const bool in_range = value >= min && value <= max;  // False for NaN.
  if (error != std::errc{} || stop != end || !in_range) {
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

void for_each_line(std::string_view text, std::string_view file_name,
                   const std::function<void(std::string_view line, int number)>& visit) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view raw = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(raw.size() + 1, text.size()));
    const std::string line = plain_spaces(trim(raw.substr(0, raw.find('#'))));
    if (line.empty()) continue;
    with_origin(fmt::format("{}:{}", file_name, number), [&] { visit(line, number); });
  }
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char byte) { return std::iscntrl(byte) != 0; }, '?');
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

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_-./:=,+").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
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
