#pragma once

#include <string_view>
#include <vector>

#include "support/core/random.h"

namespace qubic {

// What the robot says before it moves. It says everything once before it repeats itself.
class Remarks {
 public:
  explicit Remarks(std::uint64_t seed) : rng_(seed) {}

  std::string_view next();

 private:
  Rng rng_;
  std::vector<std::string_view> unsaid_;
};

}  // namespace qubic
