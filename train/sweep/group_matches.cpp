#include "train/sweep/group_matches.h"

#include "eval/tournament/tournament.h"
#include "train/rating/run_agents.h"

namespace qubic {
namespace {

MeasuredShare score_between(const Game& game, const ReportedRun& one, const ReportedRun& other,
                            int games, const SweepOrder& order, const Monitor& monitor) {
  const std::uint64_t seed = derive_seed(one.config.seed, SeedUse::kEvaluation);
  const std::array swept{SweptRun(order, one.config, order.threads),
                         SweptRun(order, other.config, order.threads)};
  Tournament tournament{.openings = Openings(game, one.config.evaluation.openings, seed, false, {},
                                             OpeningJudge::quick(game, one.model, &order.agents)),
                        .games_per_pairing = games,
                        .seed = seed};
  for (std::size_t side = 0; const ReportedRun* const run : {&one, &other}) {
    tournament.agents.push_back(measured_agent(game, run->config, run->model,
                                               run->config.evaluation.simulations,
                                               swept[side++].order.crew().in_batches));
  }
  const Standings standings =
      play_tournament(tournament, games_at_once(tournament.agents, order.threads), monitor);
  monitor.throw_if_stopped();
  const MatchResult& match = standings.matches()[0];
  return {match.total().score(), match.interval()};
}

}  // namespace

std::vector<GroupMatch> play_group_matches(const Game& game, const std::vector<RunGroup>& groups,
                                           const SweepOrder& order, const Monitor& monitor) {
  constexpr std::size_t kMostGroupsThatAllMeet = 8;
  const std::size_t hosts = groups.size() > kMostGroupsThatAllMeet ? 1 : groups.size();
  std::vector<GroupMatch> matches;
  for (std::size_t host = 0; host < hosts; ++host) {
    for (std::size_t guest = host + 1; guest < groups.size(); ++guest) {
      GroupMatch match{{host, guest}};
      for (const ReportedRun& one : groups[host].runs) {
        match.games = std::max(one.config.evaluation.games, one.config.evaluation.closing_games);
        for (const ReportedRun& other : groups[guest].runs) {
          if (one.config.seed == other.config.seed && match.games > 0)
            match.scores.push_back(score_between(game, one, other, match.games, order, monitor));
        }
      }
      if (!match.scores.empty()) matches.push_back(match);
    }
  }
  return matches;
}

}  // namespace qubic
