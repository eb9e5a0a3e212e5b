#include "eval/outside_engines/protocol_log.h"

#include <fcntl.h>

#include <cerrno>
#include <system_error>
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/system/output.h"

namespace qubic {

namespace {

bool is_log(const Path& file) {
  if (file.extension() == ".log") return true;
  const std::string text = start_of_text(file);
  return std::ranges::any_of(words(text, "\n"), [](std::string_view line) {
    const std::vector<std::string_view> parts = words(line);
    const auto direction = std::ranges::find_if(
        parts, [](std::string_view part) { return part == ">" || part == "<"; });
    return direction != parts.end() && direction - parts.begin() >= 2 &&
           parts[0].find_first_not_of("0123456789.") == std::string_view::npos;
  });
}

Descriptor open_to_append(const Path& path) {
  if (std::error_code absent;
      std::filesystem::is_regular_file(path, absent) && !path.string().starts_with("/dev/"))
    require_replaceable(path, {"a log", is_log});
  return Descriptor(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
}

}  // namespace

ProtocolLog::ProtocolLog(const Path& path) : path_(path), file_(open_to_append(path)) {
  if (!file_.is_open())
    throw InputError("{}: cannot write: {}", path.string(), system_error_text());
}

std::string ProtocolLog::label_for(std::string_view engine) {
  return fmt::format("{}#{}", printable(engine), ++processes_);
}

void ProtocolLog::write(std::string_view label, Direction direction, std::string_view line) {
  if (!file_.write_all(fmt::format("{:.4f} {} {} {}\n", watch_.seconds(), label,
                                   static_cast<char>(direction), printable(line))))
    error_ = errno;
}

void ProtocolLog::require_whole() const {
  if (error_ != 0)
    throw Failure("{}: cannot write: {}", path_.string(), std::generic_category().message(error_));
}

}  // namespace qubic
