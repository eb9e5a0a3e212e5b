#include "support/system/text_file.h"

#include <array>
#include <utility>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

void append_utf8(std::string& text, unsigned code) {
  if (code < 0x80) {
    text += static_cast<char>(code);
    return;
  }
  const int tail_bytes = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>((0xff80 >> tail_bytes) | (code >> (6 * tail_bytes)));
  for (int tail = tail_bytes - 1; tail >= 0; --tail) {
    text += static_cast<char>(0x80 | ((code >> (6 * tail)) & 0x3f));
  }
}

std::string utf8_from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) -> unsigned {
    const auto first = static_cast<unsigned char>(bytes[at]);
    const auto second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    unsigned code = unit_at(at);
    const bool starts_pair = (code & 0xfc00) == 0xd800 && at + 3 < bytes.size();
    if (starts_pair) {
      at += 2;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unit_at(at) & 0x3ff);
    }
    append_utf8(text, code);
  }
  return text;
}

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kPlainForms{{
    {"\r\n", "\n"},
    {"\r", "\n"},
    {"\xef\xbb\xbf", ""},  // Byte-order mark.
    {"\xe2\x80\x8b", ""},  // Zero-width space.
    {"\xc2\xa0", " "},     // No-break space.
}};

// Removes the next character from `rest` and returns its plain form.
std::string_view take_plain_character(std::string_view& rest) {
  for (const auto& [form, plain] : kPlainForms) {
    if (rest[0] == form[0] && rest.starts_with(form)) {
      rest.remove_prefix(form.size());
      return plain;
    }
  }
  const std::string_view byte = rest.substr(0, 1);
  rest.remove_prefix(1);
  return byte;
}

}  // namespace

std::string plain_text(std::string_view bytes, std::string_view file_name) {
  std::string converted;
  if (const bool big_endian = bytes.starts_with("\xfe\xff");
      big_endian || bytes.starts_with("\xff\xfe")) {
    converted = utf8_from_utf16(bytes, big_endian);
    bytes = converted;
  }
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // The end-of-file mark of DOS tools.

  std::string text;
  text.reserve(bytes.size());
  int line = 1;
  for (std::size_t line_start = 0; !bytes.empty();) {
    if (bytes[0] == '\0') throw InputError("{}:{}: this is not a text file", file_name, line);
    const std::string_view character = take_plain_character(bytes);
    text += character;
    if (character == "\n") {
      ++line;
      line_start = text.size();
    } else if (text.size() - line_start > kLongestLine) {
      throw InputError("{}:{}: the line is longer than the limit of {} bytes", file_name, line,
                       kLongestLine);
    }
  }
  return text;
}

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  return plain_text(read_file(path, max_bytes), path.string());
}

void for_each_line(std::string_view text, std::string_view file_name,
                   const std::function<void(std::string_view line, int number)>& visit) {
  int number = 0;
  for (const std::string_view raw : split(text, '\n')) {
    ++number;
    const std::string_view line = trim(raw.substr(0, raw.find('#')));
    if (line.empty()) continue;
    with_origin(fmt::format("{}:{}", file_name, number), [&] { visit(line, number); });
  }
}

}  // namespace qubic
