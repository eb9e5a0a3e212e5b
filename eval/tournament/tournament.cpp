#include "eval/tournament/tournament.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "support/core/monitor.h"
#include "support/system/parallel.h"

namespace qubic {

std::vector<std::string> Tournament::names() const {
  std::vector<std::string> names;
  for (const AgentFactory& agent : agents) {
    std::string name = agent.name;
    for (int copy = 2; std::ranges::count(names, name) > 0; ++copy)
      name = fmt::format("{} ({})", agent.name, copy);
    names.push_back(name);
  }
  return names;
}

void continue_tournament(const Tournament& tournament, Standings& standings, int threads,
                         const OnGame& on_game, const Monitor& monitor) {
  const Schedule& schedule = standings.schedule();
  ProgressMeter progress(monitor, "tournament", "games", schedule.games(),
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
                  tournament.agents[agent].traits.has_own_limit};
    };
    GameRecord record =
        play_game(tournament.openings.for_round(slot.round), {seat(0), seat(1)}, limits);
    for (std::size_t index = 0; index < record.players.size(); ++index) {
      const std::size_t agent = slot.seated[index];
      record.players[index] = {tournament.agents[agent].spec, standings.name(agent)};
    }
    return record;
  };

  std::mutex mutex;
  std::int64_t next = standings.games_counted();

  const auto work = [&](int thread) {
    std::unique_lock lock(mutex);
    while (!limits.monitor.should_stop() && !standings.finished() && next < schedule.games()) {
      const std::int64_t number = next++;
      if (standings.has(number)) continue;
      lock.unlock();
      GameRecord game = play(number, thread);
      lock.lock();
      if (standings.finished()) break;
      on_game(number, game);
      standings.add(number, std::move(game));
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
