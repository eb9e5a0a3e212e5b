#include "eval/ugi/protocol_log.h"

#include <fcntl.h>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {

ProtocolLog::ProtocolLog(const Path& path)
    : file_(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (!file_.is_open())
    throw InputError("{}: cannot write: {}", path.string(), system_error_text());
}

std::string ProtocolLog::label_for(std::string_view engine) {
  return fmt::format("{}#{}", printable(engine), ++processes_);
}

void ProtocolLog::write(std::string_view label, Direction direction, std::string_view line) const {
  file_.write_all(fmt::format("{:.4f} {} {} {}\n", watch_.seconds(), label,
                              static_cast<char>(direction), printable(line)));
}

}  // namespace qubic
