#include "support/system/text_file.h"

#include <iconv.h>
#include <array>
#include <memory>
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// Up to any bytes that make no sense, which leave a NUL for the caller to refuse.
std::string utf8_from_utf16(std::string bytes) {
  std::string text(2 * bytes.size(), '\0');
  std::array ends{bytes.data(), text.data()};
  std::array left{bytes.size(), text.size()};
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"),
                                                          iconv_close);
  iconv(converter.get(), &ends[0], &left[0], &ends[1], &left[1]);
  return text.substr(0, text.size() - left[1] + (left[0] > 0 ? 1 : 0));
}

}  // namespace

std::string plain_text(std::string_view bytes, std::string_view file_name) {
  constexpr std::string_view kByteOrderMark = "\ufeff";
  std::string converted;
  if (bytes.starts_with("\xfe\xff") || bytes.starts_with("\xff\xfe")) {
    converted = utf8_from_utf16(std::string(bytes));
    bytes = converted;
  }
  if (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());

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
