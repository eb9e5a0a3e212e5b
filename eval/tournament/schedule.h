#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace qubic {

// Which agents meet in each game of a tournament. Games are numbered from 0, round by round. In a
// round every pairing plays the same opening twice, once with each agent moving first.
class Schedule {
 public:
  static constexpr std::size_t kMostAgents = 256;
  static constexpr std::int64_t kMostGames = 1'000'000'000;

  using Pairing = std::array<std::size_t, 2>;

  struct Slot {
    std::int64_t round;
    std::size_t pairing;
    bool swapped;    // The pairing's second agent moves first.
    Pairing seated;  // The agent in the first seat, then the one in the second.
  };

  // In a gauntlet the first agent meets each of the others; otherwise everyone meets everyone.
  Schedule(std::size_t agents, bool gauntlet, std::int64_t games_per_pairing)
      : games_per_pairing_(games_per_pairing) {
    for (std::size_t one = 0; one < (gauntlet ? 1 : agents); ++one) {
      for (std::size_t two = one + 1; two < agents; ++two) pairings_.push_back({one, two});
    }
  }

  const std::vector<Pairing>& pairings() const { return pairings_; }
  std::int64_t games_per_pairing() const { return games_per_pairing_; }
  std::int64_t games() const { return games_per_pairing_ * std::ssize(pairings_); }

  Slot slot(std::int64_t game) const {
    const std::int64_t round = game / (2 * std::ssize(pairings_));
    const std::int64_t within = game % (2 * std::ssize(pairings_));
    const bool single_games = 2 * round + 1 == games_per_pairing_;  // An odd count's last round.
    const auto pairing = static_cast<std::size_t>(single_games ? within : within / 2);
    const bool swapped = !single_games && within % 2 == 1;
    const auto [one, two] = pairings_[pairing];
    return {round, pairing, swapped, swapped ? Pairing{two, one} : Pairing{one, two}};
  }

 private:
  std::int64_t games_per_pairing_;
  std::vector<Pairing> pairings_;
};

}  // namespace qubic
