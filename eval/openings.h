#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/history.h"

namespace qubic {

// Where each pair of games starts.
class Openings {
 public:
  // The spec is "none" or "random:PLIES". Throws InputError.
  Openings(const Game& game, std::string_view spec, std::uint64_t seed);

  // Depends only on the constructor's arguments and the round. The game is not over.
  History for_round(std::int64_t round) const;

  const std::string& spec() const { return spec_; }

 private:
  const Game* game_;
  std::string spec_;
  std::uint64_t seed_;
  int random_plies_ = 0;
};

// Random moves that complete no line. Nothing if the game would have to end first.
std::optional<History> random_opening(const Game& game, int plies, Rng& rng);

}  // namespace qubic
