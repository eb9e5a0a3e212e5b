#pragma once

#include <unistd.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/system/line_reader.h"

namespace qubic {

// Questions to the person at the console. The terminal stays in its normal line mode throughout,
// so however the program ends, there is nothing to restore.
class Prompt {
 public:
  explicit Prompt(Monitor monitor) : monitor_(std::move(monitor)) {}

  // The answer, trimmed. Nothing if they quit, or the input has ended.
  std::optional<std::string> ask(std::string_view question);

  // Waits on a terminal, so that people can follow the play. False if they quit meanwhile.
  bool pause(double seconds);

  // Whether someone is at a terminal, to see a wait and cut it short.
  bool is_attended() const { return echoed_; }

  // Whether they have typed a line that nothing has asked for yet. Any thread may ask.
  bool has_typed_ahead() const;

 private:
  Monitor monitor_;
  LineReader input_{STDIN_FILENO};
  bool echoed_ = isatty(STDIN_FILENO) != 0 && isatty(STDOUT_FILENO) != 0;
};

// Does what someone typed, or tells them what is wrong with it.
bool succeeds_or_says_why(const std::function<void()>& action);

}  // namespace qubic
