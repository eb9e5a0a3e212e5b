#pragma once

#include "api/operation/operation.h"
#include "play/coach/analysis.h"
#include "play/coach/puzzle_finder.h"
#include "play/coach/review.h"

namespace qubic {

// The coach's operations. The console and the page show more than their JSON, so each has a job,
// which holds the request as the coach takes it.

Operation analyze_operation();

struct AnalysisJob {
  AnalysisJob(const Request& request, const Game& game);

  AgentFactory analyst;
  AnalysisOptions options;
};

// The operation itself also reads files, and so is in api/matches.
std::vector<Option> review_options();

struct ReviewJob {
  ReviewJob(const Request& request, const Game& game);

  AgentFactory analyst;
  ReviewOptions options;
};

Operation puzzle_operation();

struct PuzzleJob {
  PuzzleJob(const Request& request, const Game& game);

  PuzzleWish wish;
  std::uint64_t seed;
  PuzzleFinder finder;
};

}  // namespace qubic
