#pragma once

#include <map>
#include <string>
#include <vector>

#include <functional>
#include "eval/agents/referee.h"
#include "eval/openings/repeats.h"
#include "eval/statistics/ratings.h"
#include "eval/statistics/sprt.h"
#include "eval/statistics/tallies.h"
#include "eval/tournament/schedule.h"

namespace qubic {

// What the repeats among a match's games came to.
struct RepeatedPairs {
  OutcomeCounts as_first;
  OutcomeCounts as_second;
  PairCounts pairs{};

  std::int64_t count() const { return as_first.games(); }
};

// One pairing's results, seen from its first agent.
struct MatchResult {
  Schedule::Pairing agents;
  OutcomeCounts as_first;
  OutcomeCounts as_second;
  PairCounts pairs{};  // Without the repeats, which are no evidence.
  Repeats repeats;
  RepeatedPairs repeated;
  std::optional<std::int64_t> ended_after;  // Rounds, if it ran out of new games before its end.
  DistinctCounter distinct_games;
  std::int64_t plies = 0;
  std::array<std::int64_t, 2> forfeits{};

  OutcomeCounts total() const { return as_first + as_second; }
  double mean_plies() const {
    return static_cast<double>(plies) /
           static_cast<double>(std::max<std::int64_t>(total().games(), 1));
  }

  // From the pairs, and so free of the first move's advantage.
  Interval interval() const;
  EloEstimate elo() const { return estimate_elo(pairs); }
  bool has_pairs() const { return as_second.games() > 0; }  // Elo means nothing without.
};

struct ForfeitedGame {
  std::int64_t number;
  std::size_t agent;
  std::string reason;
  std::string detail;
};

struct AgentResult {
  std::string name;
  std::string spec;
  MoveTimes times;
  std::int64_t simulations = 0;
  std::int64_t late_moves = 0;
  double longest_overrun = 0;
  std::int64_t forfeits = 0;
  std::map<std::string, std::int64_t> forfeit_reasons;  // The first few kinds, with their counts.

  double simulations_per_second() const {
    return times.total() > 0 ? static_cast<double>(simulations) / times.total() : 0;
  }
};

// A tournament's results so far. Games may arrive in any order, and are counted in the schedule's,
// up to the pair that decides a sequential test.
class Standings {
 public:
  static constexpr std::size_t kMostForfeitsListed = 1000;

  struct TestPoint {
    std::int64_t games;
    double llr;
  };

  Standings(const std::vector<std::string>& names, const std::vector<std::string>& specs,
            Schedule schedule, std::optional<Sprt> sprt, std::size_t anchor);

  // Asked after each pair: whether the match can give no new game, and so should end.
  using IsExhausted = std::function<bool(const MatchResult&)>;

  void add(std::int64_t number, GameRecord game, const IsExhausted& is_exhausted = {});

  // For a stored tournament, before its games are added.
  void end_match(std::size_t pairing, std::int64_t rounds);

  bool has(std::int64_t number) const { return number < next_ || waiting_.contains(number); }
  bool is_called_off(std::int64_t number) const;  // Its match has ended before it.
  bool finished() const;

  // For a report that others will read.
  void rename(std::size_t agent, std::string name, std::string spec);
  void forget_forfeit_details();

  const Schedule& schedule() const { return schedule_; }
  const std::vector<MatchResult>& matches() const { return matches_; }
  const std::vector<AgentResult>& agents() const { return agents_; }
  const std::string& name(std::size_t agent) const { return agents_[agent].name; }
  const std::optional<Sprt>& sprt() const { return sprt_; }
  std::size_t anchor() const { return anchor_; }
  std::int64_t games_counted() const { return counted_; }
  std::int64_t games_played() const { return counted_ + std::ssize(waiting_); }

  // How many games ended with each number of marks on the board.
  const std::map<int, std::int64_t>& lengths() const { return lengths_; }

  const std::vector<ForfeitedGame>& first_forfeits() const { return first_forfeits_; }

  // The sequential test's course, at evenly spaced pairs.
  const std::vector<TestPoint>& llr_trace() const { return llr_trace_; }

  Ratings ratings() const { return ratings_from(anchor_); }
  Ratings ratings_from(std::size_t anchor) const;

 private:
  void count(const GameRecord& game);
  void count_pair(MatchResult& match, const GameRecord& second_game);
  void count_forfeit(const Schedule::Slot& slot, const GameRecord::Forfeiture& forfeit);
  void test(const PairCounts& pairs);

  Schedule schedule_;
  std::optional<Sprt> sprt_;
  std::size_t anchor_;
  std::vector<MatchResult> matches_;
  std::vector<AgentResult> agents_;
  std::map<int, std::int64_t> lengths_;
  std::vector<ForfeitedGame> first_forfeits_;
  std::vector<TestPoint> llr_trace_;
  std::int64_t games_per_point_ = 2;
  std::int64_t counted_ = 0;
  std::int64_t next_ = 0;  // The number of the game to count next.

  bool decided_ = false;
  std::map<std::int64_t, GameRecord> waiting_;
  Outcome first_of_pair_ = Outcome::kDraw;
};

}  // namespace qubic
