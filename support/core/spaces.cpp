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

}  // namespace qubic
