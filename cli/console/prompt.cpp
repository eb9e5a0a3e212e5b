#include "cli/console/prompt.h"

#include <fmt/format.h>
#include <poll.h>

#include <cstdio>

#include "eval/pictures/picture.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

bool means_quit(const LineReader::Result& result) {
  const std::string word = lower_case(result.line);
  return result.status == LineReader::Status::kEnd || word == "q" || word == "quit" ||
         word == "exit";
}

}  // namespace

std::optional<std::string> Prompt::ask(std::string_view question) {
  while (true) {
    fmt::print("{}", question);
    std::fflush(stdout);
    LineReader::Result result{};
    try {
      result = input_.read(monitor_);
    } catch (const Stopped&) {
      fmt::print("\n");
      throw;
    }
    if (!echoed_ || result.status == LineReader::Status::kEnd)
      fmt::print("{}\n", shortened(result.line, 40));
    if (means_quit(result)) return std::nullopt;
    if (result.status == LineReader::Status::kLine) return result.line;
    fmt::print("That line is too long.\n");
  }
}

bool Prompt::pause(double seconds) {
  std::fflush(stdout);
  return !echoed_ || seconds <= 0 || !means_quit(input_.read(monitor_, seconds));
}

bool Prompt::has_typed_ahead() const {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return echoed_ && poll(&input, 1, 0) > 0;
}

bool succeeds_or_says_why(const std::function<void()>& action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    fmt::print("{}", paragraph(printable(error.what()) + "."));
    return false;
  }
}

}  // namespace qubic
