#pragma once

#include <optional>
#include <string_view>

#include "eval/statistics/statistics.h"

namespace qubic {

// A sequential test of "the Elo difference is elo0" against "it is elo1", with 5% errors each way.
struct Sprt {
  static constexpr double kBound = 2.9444389791664403;  // ln(0.95 / 0.05)

  double elo0 = 0;
  double elo1 = 0;

  // From "ELO0,ELO1". Throws InputError.
  static Sprt parse(std::string_view text);

  // The exact generalised log-likelihood ratio. Positive favours elo1.
  double llr(ScoreCounts counts) const;

  // "H0" or "H1", once the counts decide.
  std::optional<std::string_view> accepted(ScoreCounts counts) const;

  bool operator==(const Sprt&) const = default;
};

}  // namespace qubic
