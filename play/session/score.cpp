#include "play/session/score.h"

#include <algorithm>
#include <numeric>

namespace qubic {

double total_of(const std::vector<double>& times) {
  return std::accumulate(times.begin(), times.end(), 0.0);
}

double winners_score(const std::vector<double>& times) {
  const auto turns = static_cast<double>(std::max<std::size_t>(times.size(), 1));
  return 1000 + 1500 / turns + 500 / (1 + total_of(times) / 60);
}

}  // namespace qubic
