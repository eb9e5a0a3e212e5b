#include "support/formats/json_lines.h"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>

#include "support/core/text.h"

namespace qubic {

std::uintmax_t read_json_lines(const Path& path, const std::function<bool(const Json&)>& visit) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("{}: cannot read: {}", path.string(), system_error_text());
  std::vector<char> buffer(kMegabyte);
  std::uintmax_t bytes = 0;
  for (std::int64_t number = 1; !file.eof(); ++number) {
    const std::string origin = fmt::format("{}:{}", path.string(), number);
    file.getline(buffer.data(), std::ssize(buffer));
    if (file.fail() && !file.eof())
      throw InputError("{}: unreadable, or longer than the limit of 1 MB", origin);
    const std::string_view line(buffer.data(), file.gcount() - (file.eof() ? 0 : 1));
    if (line.starts_with("\xff\xfe") || line.starts_with("\xfe\xff"))
      throw InputError("{}: this is UTF-16; save it as UTF-8, so that qubic can add to it", origin);
    if (file.eof() && !Json::accept(line)) break;
    if (!trim(line).empty() &&
        !reading_json(origin, [&] { return visit(parse_json_object(line)); }))
      break;
    bytes += file.gcount();
  }
  return bytes;
}

JsonLinesWriter::JsonLinesWriter(Path path, std::uintmax_t kept_bytes)
    : path_(std::move(path)),
      file_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  const auto size = static_cast<off_t>(kept_bytes);
  check(file_.is_open() && ftruncate(file_.number(), size) == 0);
  char last = '\n';
  if (size > 0) check(pread(file_.number(), &last, 1, size - 1) == 1);
  if (last != '\n') check(file_.write_all("\n"));
}

void JsonLinesWriter::append(const Json& object) const {
  check(file_.write_all(json_line(object)));
}

void JsonLinesWriter::sync() const { check(fsync(file_.number()) == 0); }

void JsonLinesWriter::check(bool written) const {
  if (!written) throw Failure("{}: cannot write: {}", path_.string(), system_error_text());
}

}  // namespace qubic
