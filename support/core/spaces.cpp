#include "support/core/spaces.h"

#include <algorithm>
#include <array>

namespace qubic {
namespace {

struct Blank {
  std::string_view written;
  std::string_view plain;
};

constexpr std::array<Blank, 7> kBlanks{{
    {" ", " "},
    {"\t", "\t"},
    {"\r", "\r"},
    {"\n", "\n"},
    {"\u00a0", " "},  // No-break space.
    {"\u200b", ""},   // Zero-width space.
    {"\ufeff", ""},   // Byte-order mark.
}};

const Blank* blank_at_start(std::string_view text) {
  const auto found = std::ranges::find_if(
      kBlanks, [&](const Blank& blank) { return text.starts_with(blank.written); });
  return found == kBlanks.end() ? nullptr : &*found;
}

const Blank* blank_at_end(std::string_view text) {
  const auto found = std::ranges::find_if(
      kBlanks, [&](const Blank& blank) { return text.ends_with(blank.written); });
  return found == kBlanks.end() ? nullptr : &*found;
}

// The length of the string or comment with which the text starts.
std::size_t quoted_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  const bool tripled = text.starts_with(std::string(3, text[0]));
  const std::string_view quotes = text.substr(0, tripled ? 3 : 1);
  std::size_t at = quotes.size();
  while (at < text.size() && !text.substr(at).starts_with(quotes))
    at += text[0] == '"' && text[at] == '\\' ? 2 : 1;
  // A tripled string may end in quotes of its own.
  return std::min(tripled ? text.find_first_not_of(text[0], at) : at + 1, text.size());
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (const Blank* const blank = blank_at_start(text)) text.remove_prefix(blank->written.size());
  while (const Blank* const blank = blank_at_end(text)) text.remove_suffix(blank->written.size());
  return text;
}

std::string plain_spaces(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    const Blank* const blank = (text[0] & 0x80) != 0 ? blank_at_start(text) : nullptr;
    plain += blank != nullptr ? blank->plain : text.substr(0, 1);
    text.remove_prefix(blank != nullptr ? blank->written.size() : 1);
  }
  return plain;
}

void for_each_piece(std::string_view text,
                    const std::function<void(std::string_view piece, bool quoted)>& visit) {
  while (!text.empty()) {
    const std::size_t start = std::min(text.find_first_of("\"'#"), text.size());
    const std::size_t length = start > 0 ? start : quoted_length(text);
    visit(text.substr(0, length), start == 0);
    text.remove_prefix(length);
  }
}

std::string plain_spaces_outside_strings(std::string_view text) {
  std::string plain;
  for_each_piece(text, [&](std::string_view piece, bool quoted) {
    plain += quoted ? std::string(piece) : plain_spaces(piece);
  });
  return plain;
}

}  // namespace qubic
