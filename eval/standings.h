#pragma once

#include <map>
#include <string>
#include <vector>

#include "eval/referee.h"
#include "eval/schedule.h"
#include "eval/statistics.h"
#include "eval/tallies.h"

namespace qubic {

// One pairing's results, seen from its first agent.
struct MatchResult {
  Schedule::Pairing agents;
  OutcomeCounts as_first;
  OutcomeCounts as_second;
  PairCounts pairs{};
  DistinctCounter distinct_games;

  OutcomeCounts total() const { return as_first + as_second; }

  // From the pairs, and so free of the first move's advantage.
  Interval interval() const;
};

struct AgentResult {
  std::string name;
  MoveTimes times;
  std::int64_t simulations = 0;
  std::int64_t forfeits = 0;
};

// A tournament's results so far. Games may arrive in any order, and are counted in the schedule's.
class Standings {
 public:
  Standings(const std::vector<std::string>& names, Schedule schedule);

  void add(std::int64_t number, PlayedGame game);

  const Schedule& schedule() const { return schedule_; }
  const std::vector<MatchResult>& matches() const { return matches_; }
  const std::vector<AgentResult>& agents() const { return agents_; }
  std::int64_t games_counted() const { return counted_; }

 private:
  void count(const PlayedGame& game);

  Schedule schedule_;
  std::vector<MatchResult> matches_;
  std::vector<AgentResult> agents_;
  std::int64_t counted_ = 0;
  std::map<std::int64_t, PlayedGame> waiting_;
  Outcome first_of_pair_ = Outcome::kDraw;
};

}  // namespace qubic
