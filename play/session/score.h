#pragma once

#include <vector>

namespace qubic {

// 1000, plus a bonus for fewer turns, plus a bonus for less time. `times` are the winner's.
double winners_score(const std::vector<double>& times);

double total_of(const std::vector<double>& times);

}  // namespace qubic
