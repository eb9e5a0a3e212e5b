#include "eval/tournament.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "support/parallel.h"
#include "support/progress.h"

namespace qubic {

Standings Tournament::empty_standings() const {
  std::vector<std::string> names;
  for (const AgentFactory& agent : agents) {
    std::string name = agent.name;
    for (int copy = 2; std::ranges::count(names, name) > 0; ++copy) {
      name = fmt::format("{} ({})", agent.name, copy);
    }
    names.push_back(name);
  }
  return {names, Schedule(agents.size(), gauntlet, games_per_pairing)};
}

Standings play_tournament(const Tournament& tournament, int threads) {
  Standings standings = tournament.empty_standings();
  const Schedule& schedule = standings.schedule();
  Progress progress("tournament", "games", schedule.games());
  std::vector<std::vector<std::unique_ptr<Agent>>> agents(threads);
  for (auto& of_thread : agents) of_thread.resize(tournament.agents.size());

  std::mutex mutex;
  parallel_for(schedule.games(), threads, [&](std::size_t number, int thread) {
    const Schedule::Slot slot = schedule.slot(static_cast<std::int64_t>(number));
    const auto seat = [&](int index) {
      std::unique_ptr<Agent>& agent = agents[thread][slot.seated[index]];
      if (!agent) agent = tournament.agents[slot.seated[index]].create();
      return Seat{agent.get(), derive_seed(tournament.seed, number, index)};
    };
    PlayedGame game = play_game(tournament.openings.for_round(slot.round), {seat(0), seat(1)});
    const std::scoped_lock lock(mutex);
    standings.add(static_cast<std::int64_t>(number), std::move(game));
    progress.advance();
  });
  return standings;
}

}  // namespace qubic
