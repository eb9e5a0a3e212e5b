#include "train/run/evaluation.h"

#include "eval/strength/grading.h"
#include "eval/tournament/tournament.h"

namespace qubic {

Standings play_opponents(const Game& game, const TrainingConfig& config,
                         const AgentRegistry& agents, const AgentFactory& measured, int games,
                         int threads, const Monitor& monitor) {
  const std::uint64_t seed = derive_seed(config.seed, SeedUse::kEvaluation);
  Tournament tournament{.agents = {measured},
                        .openings = Openings(game, config.evaluation.openings, seed, false, {},
                                             OpeningJudge::shipped(game, agents)),
                        .games_per_pairing = games,
                        .gauntlet = true,
                        .seed = seed};
  for (const std::string& spec : config.evaluation.opponents) {
    tournament.agents.push_back(agents.load(game, spec));
  }
  return play_tournament(tournament, games_at_once(tournament.agents, threads), monitor);
}

Strength measure(const EvaluationOrder& order, const Model& model, const Monitor& monitor) {
  const auto& [game, config, agents, graded, crew, seconds_for_games] = order;
  const EvaluationConfig& evaluation = config.evaluation;
  const AgentFactory agent =
      measured_agent(game, config, model, evaluation.simulations, crew.in_batches);
  Strength strength{.evaluation = std::vector<OpponentScore>()};
  if (!graded.empty()) {
    const GradeCounts grades = grade_agent(game, agent, graded,
                                           {.nodes = config.grading.nodes,
                                            .threads = games_at_once({&agent, 1}, crew.threads),
                                            .monitor = monitor})
                                   .overall;
    strength.graded_accuracy = {grades.accuracy(), grades.interval()};
  }
  if (evaluation.games == 0 || evaluation.opponents.empty()) return strength;
  const Standings standings = play_opponents(
      game, config, agents, agent, evaluation.games, crew.threads,
      monitor.also_stopping_after(can_be_cut_short(agent) ? seconds_for_games : std::nullopt));
  if (!standings.finished()) monitor.throw_if_stopped();
  for (const ClosingMatch& match : matches_played(standings)) {
    strength.evaluation->push_back({match.opponent,
                                    {(match.as_first + match.as_second).score(), match.interval},
                                    match.forfeits});
  }
  return strength;
}

std::vector<ClosingMatch> matches_played(const Standings& standings) {
  std::vector<ClosingMatch> played;
  for (const MatchResult& match : standings.matches()) {
    if (match.total().games() == 0) continue;
    played.push_back({standings.name(match.agents[1]), match.as_first, match.as_second, match.pairs,
                      match.interval(), match.forfeits[0] + match.forfeits[1]});
  }
  return played;
}

}  // namespace qubic
