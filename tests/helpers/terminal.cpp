#include "tests/helpers/terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "support/core/error.h"

namespace qubic::test {

Terminal::Terminal(const Words& command, int columns)
    : master_(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC)) {
  if (grantpt(master_.number()) != 0 || unlockpt(master_.number()) != 0) {
    throw Failure("no pseudo-terminal: {}", system_error_text());
  }
  const Path device = ptsname(master_.number());
  slave_ = Descriptor(open(device.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  const winsize size{.ws_row = 24, .ws_col = static_cast<unsigned short>(columns)};
  ioctl(slave_.number(), TIOCSWINSZ, &size);
  process_ = std::make_unique<Process>(command, "", device);
}

void Terminal::type(std::string_view keys) const { master_.write_all(keys); }

std::string Terminal::read_until(std::string_view text) {
  wait_until([&] {
    std::array<char, 4096> block{};
    const ssize_t count = read(master_.number(), block.data(), block.size());
    if (count > 0) unread_.append(block.data(), count);
    return unread_.find(text) != std::string::npos;
  });
  std::string seen = unread_.substr(0, unread_.find(text) + text.size());
  unread_.erase(0, seen.size());
  return seen;
}

bool Terminal::in_line_mode() const {
  termios modes{};
  return tcgetattr(master_.number(), &modes) == 0 &&
         (modes.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

}  // namespace qubic::test
