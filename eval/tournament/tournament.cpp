#include "eval/tournament/tournament.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "cli/console/progress_bar.h"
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
                         const OnGame& on_game) {
  const Schedule& schedule = standings.schedule();
  Progress progress("tournament", "games", schedule.games(), standings.games_played());
  std::vector<AgentPool> pools;
  for (const AgentFactory& agent : tournament.agents) pools.emplace_back(agent, threads);

  const auto play = [&](std::int64_t number, int thread) {
    const Schedule::Slot slot = schedule.slot(number);
    const auto seat = [&](int index) {
      const std::size_t agent = slot.seated[index];
      // UGI's Seed option takes 63 bits.
      return Seat{&pools[agent].for_thread(thread),
                  derive_seed(tournament.seed, number, index) >> 1,
                  tournament.agents[agent].traits.has_own_limit};
    };
    return play_game(tournament.openings.for_round(slot.round), {seat(0), seat(1)},
                     tournament.limits);
  };

  std::mutex mutex;
  std::int64_t next = standings.games_counted();
  bool cancelled = false;
  const auto work = [&](int thread) {
    std::unique_lock lock(mutex);
    while (!cancelled && !standings.finished() && next < schedule.games()) {
      const std::int64_t number = next++;
      if (standings.has(number)) continue;
      lock.unlock();
      PlayedGame game = play(number, thread);
      lock.lock();
      if (standings.finished()) break;
      on_game(number, game);
      standings.add(number, std::move(game));
      progress.advance();
    }
  };
  run_on_threads(threads, work, [&] {
    const std::scoped_lock lock(mutex);
    cancelled = true;
  });
}

Standings play_tournament(const Tournament& tournament, int threads) {
  Standings standings = tournament.empty_standings();
  continue_tournament(tournament, standings, threads, [](std::int64_t, const PlayedGame&) {});
  return standings;
}

}  // namespace qubic
