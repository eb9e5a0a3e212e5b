#pragma once

#include <stdexcept>
#include <string>

namespace qubic {

// An agent has lost the game by breaking its terms. The reason, as "lost on time", is the same for
// all like cases, and the detail tells them apart.
class Forfeit : public std::runtime_error {
 public:
  explicit Forfeit(const std::string& reason, const std::string& detail = "")
      : std::runtime_error(detail.empty() ? reason : reason + kBeforeDetail + detail),
        reason_size_(reason.size()) {}

  std::string reason() const { return {what(), reason_size_}; }
  std::string detail() const {
    const std::string rest = what() + reason_size_;
    return rest.empty() ? rest : rest.substr(std::string(kBeforeDetail).size());
  }

 private:
  static constexpr const char* kBeforeDetail = ": ";

  std::size_t reason_size_;
};

}  // namespace qubic
