#include "eval/tournament/tournament.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "support/core/monitor.h"
#include "support/core/text.h"
#include "support/system/cores.h"
#include "support/system/parallel.h"

namespace qubic {
namespace {

bool is_timed(const Tournament& tournament, const AgentFactory& agent) {
  const std::optional<Budget>& own = agent.traits.own_limit;
  return own ? own->seconds.has_value() : tournament.limits.seconds || tournament.limits.clocks;
}

// Whether a match has had every opening, and its agents would only play the same games again.
bool is_exhausted(const Tournament& tournament, const MatchResult& match) {
  constexpr std::int64_t kRepeatsThatConvince = 10;
  const bool is_known_to_repeat = std::ranges::all_of(match.agents, [&](std::size_t index) {
    const AgentFactory& agent = tournament.agents[index];
    return agent.traits.repeatable && agent.traits.ignores_seed && !is_timed(tournament, agent);
  });
  return !match.repeats.agents_vary() &&
         (is_known_to_repeat || match.repeats.streak() >= kRepeatsThatConvince) &&
         tournament.openings.are_used_up(match.as_second.games(), match.repeats);
}

void warn_of_doubtful_conditions(const Tournament& tournament, int threads,
                                 const Monitor& monitor) {
  if (threads > available_cores() &&
      std::ranges::any_of(tournament.agents, std::bind_front(is_timed, std::cref(tournament)))) {
    monitor.note(
        fmt::format("warning: {} timed games at once share {}, so agents get less than their time",
                    threads, counted(available_cores(), "core")));
  }
  if (tournament.openings.lists_moves()) {
    monitor.note(
        fmt::format("the best moves that {} lists are not played. To play them, put them in the "
                    "column of moves",
                    tournament.openings.spec()));
  }
}

}  // namespace

std::vector<std::string> Tournament::names() const {
  std::vector<std::string> names;
  for (const AgentFactory& agent : agents) names.push_back(agent.name);
  return numbered_where_alike(names);
}

std::vector<std::string> Tournament::specs() const {
  std::vector<std::string> specs;
  for (const AgentFactory& agent : agents) specs.push_back(agent.spec);
  return specs;
}

void continue_tournament(const Tournament& tournament, Standings& standings, int threads,
                         const OnGame& on_game, const Monitor& monitor) {
  warn_of_doubtful_conditions(tournament, threads, monitor);
  const Schedule& schedule = standings.schedule();
  ProgressMeter progress(monitor, "tournament", "games", tournament.sprt ? 0 : schedule.games(),
                         standings.games_played());
  std::vector<AgentPool> pools;
  for (const AgentFactory& agent : tournament.agents) pools.emplace_back(agent, threads);

  std::atomic<bool> failed = false;
  Limits limits = tournament.limits;
  limits.monitor = monitor.also_stopping_when([&] { return failed.load(); });

  const auto play = [&](std::int64_t number, int thread) {
    const Schedule::Slot slot = schedule.slot(number);
    const auto seat = [&](int index) {
      const std::size_t agent = slot.seated[index];
      // UGI's Seed option takes 63 bits.
      return Seat{&pools[agent].for_thread(thread),
                  derive_seed(tournament.seed, number, index) >> 1,
                  tournament.agents[agent].traits.own_limit};
    };
    GameRecord record = play_game(tournament.openings.for_round(slot.round, limits.monitor),
                                  {seat(0), seat(1)}, limits);
    for (std::size_t index = 0; index < record.players.size(); ++index) {
      const std::size_t agent = slot.seated[index];
      record.players[index] = {tournament.agents[agent].spec, standings.name(agent)};
    }
    return record;
  };

  std::mutex mutex;
  std::int64_t next = standings.games_counted();  // No game before this one is missing.

  const auto work = [&](int thread) {
    std::unique_lock lock(mutex);
    while (!limits.monitor.should_stop() && !standings.finished() && next < schedule.games()) {
      const std::int64_t number = next++;
      if (standings.has(number) || standings.is_called_off(number)) continue;
      lock.unlock();
      GameRecord game = play(number, thread);
      lock.lock();
      if (standings.finished()) break;
      if (standings.is_called_off(number)) continue;
      on_game(number, game);
      standings.add(number, std::move(game), std::bind_front(is_exhausted, std::cref(tournament)));
      progress.advance();
    }
  };
  try {
    run_on_threads(threads, work, [&] { failed = true; });
  } catch (const Stopped&) {
    return;
  }
}

Standings play_tournament(const Tournament& tournament, int threads, const Monitor& monitor) {
  Standings standings = tournament.empty_standings();
  continue_tournament(
      tournament, standings, threads, [](std::int64_t, const GameRecord&) {}, monitor);
  return standings;
}

}  // namespace qubic
