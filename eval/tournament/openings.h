#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "engine/rules/history.h"

namespace qubic {

// Where each pair of games starts.
class Openings {
 public:
  // The spec is "none", "random:PLIES", "balanced" or a file's path. A file's openings come in its
  // order, unless `shuffled`. Throws InputError.
  Openings(const Game& game, std::string_view spec, std::uint64_t seed, bool shuffled = false);

  // Depends only on the constructor's arguments and the round. The game is not over.
  // Safe to call from several threads.
  History for_round(std::int64_t round) const { return for_round_(round); }

  const std::string& spec() const { return spec_; }

  // Changes with a file's openings, and is 0 for the other kinds.
  std::uint64_t file_hash() const { return file_hash_; }

  bool is_shuffled() const { return is_shuffled_; }

  // Whether the file also lists moves for its positions, as one to grade does. They are not played.
  bool lists_moves() const { return lists_moves_; }

 private:
  std::string spec_;
  std::uint64_t file_hash_ = 0;
  bool is_shuffled_ = false;
  bool lists_moves_ = false;
  std::function<History(std::int64_t round)> for_round_;
};

// The spec of openings that vary this game without deciding it.
std::string usual_openings(const Game& game);

// Random moves that complete no line. Nothing if the game would have to end first.
std::optional<History> random_opening(const Game& game, int plies, Rng& rng);

}  // namespace qubic
