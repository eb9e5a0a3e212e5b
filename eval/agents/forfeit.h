#pragma once

#include <stdexcept>

namespace qubic {

// An agent has lost the game by breaking its terms. The text says how: "lost on time".
class Forfeit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace qubic
