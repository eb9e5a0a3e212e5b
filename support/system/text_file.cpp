#include "support/system/text_file.h"

#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cstring>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string utf8_from_utf16(std::string_view bytes) {
  std::u16string units(bytes.size() / 2, 0);
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  if (units[0] != u'\ufeff') {
    for (char16_t& unit : units) boost::endian::endian_reverse_inplace(unit);
  }
  return boost::locale::conv::utf_to_utf<char>(units);
}

}  // namespace

std::string plain_text(std::string_view bytes, std::string_view file_name) {
  constexpr std::string_view kByteOrderMark = "\ufeff";
  std::string converted;
  if (bytes.starts_with("\xfe\xff") || bytes.starts_with("\xff\xfe")) {
    converted = utf8_from_utf16(bytes);
    bytes = converted;
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // The end-of-file mark of DOS tools.

  std::string text;
  text.reserve(bytes.size());
  for (int number = 1; !bytes.empty(); ++number) {
    const std::string_view line = bytes.substr(0, bytes.find_first_of("\r\n"));
    if (line.find('\0') != std::string_view::npos) {
      throw InputError("{}:{}: this is not a text file, or it is UTF-16 without a byte-order mark",
                       file_name, number);
    }
    if (line.size() > kLongestLine) {
      throw InputError("{}:{}: the line is longer than the limit of {} bytes", file_name, number,
                       kLongestLine);
    }
    text += line;
    bytes.remove_prefix(line.size());
    if (bytes.empty()) break;
    text += '\n';
    bytes.remove_prefix(bytes.starts_with("\r\n") ? 2 : 1);
  }
  return text;
}

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  return plain_text(read_file(path, max_bytes), path.string());
}

}  // namespace qubic
