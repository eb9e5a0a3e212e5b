#pragma once

#include <map>
#include <vector>

#include "engine/solver/solver.h"
#include "eval/agents/agent.h"
#include "eval/positions/position_file.h"
#include "eval/statistics/statistics.h"

namespace qubic {

// Whether a move keeps its position's value.
enum class Grade : std::uint8_t { kCorrect, kWrong, kUnknown };

struct GradeCounts {
  std::int64_t correct = 0;
  std::int64_t wrong = 0;
  std::int64_t unknown = 0;

  std::int64_t repeats = 0;  // Positions that came before, and so are no new evidence.

  void add(Grade grade, bool is_repeat) {
    repeats += is_repeat ? 1 : 0;
    ++(grade == Grade::kCorrect ? correct : grade == Grade::kWrong ? wrong : unknown);
  }
  std::int64_t positions() const { return correct + wrong + unknown; }

  // An unknown counts as a miss.
  double accuracy() const {
    return static_cast<double>(correct) / static_cast<double>(positions());
  }
  Interval interval() const { return wilson_interval(accuracy(), positions() - repeats); }
};

struct GradedMove {
  Position position;
  Move played;
  Grade grade = Grade::kUnknown;
  MoveSet better;  // Moves known to keep the value.
};

struct GradeReport {
  GradeCounts overall;
  std::map<int, GradeCounts> by_marks;
  std::vector<GradedMove> misses;
};

struct GradingOptions {
  std::int64_t nodes = 200'000;  // For each question that the solver is asked.
  std::uint64_t seed = 1;
  int threads = 1;
  Monitor monitor;
  bool lists_are_complete = false;  // A list holds every move that keeps the value, won or not.
  SolverOptions solver;
};

// The report does not depend on the threads. There must be at least one position.
GradeReport grade_agent(const Game& game, const AgentFactory& agent,
                        const std::vector<TestPosition>& tests, const GradingOptions& options);

// "correct", "wrong" or "unknown".
std::string name_of(Grade grade);

}  // namespace qubic
