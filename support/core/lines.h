#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/core/error.h"

namespace qubic {

// The lines of a text that hold anything but a #-comment: without it, and with plain spaces.
class Lines {
 public:
  Lines(std::string_view text, std::string_view file_name) : rest_(text), file_name_(file_name) {}

  // It is not trimmed.
  std::optional<std::string> next();

  // Of the line that `next` gave last.
  int number() const { return number_; }
  std::string origin() const { return fmt::format("{}:{}", file_name_, number_); }

 private:
  std::string_view rest_;
  std::string_view file_name_;
  int number_ = 0;
};

}  // namespace qubic
