#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "eval/openings/balanced_openings.h"

namespace qubic {

// Where each pair of games starts. Threads may share it.
class Openings {
 public:
  // The spec is "none", "random:PLIES", "balanced", a file's path or "offsets:PATH". A file's
  // openings come in its order, unless `shuffled`. Balanced ones depend on the solver, which
  // changes between releases, so the rounds that have been `played` keep theirs. Throws InputError.
  Openings(const Game& game, std::string_view spec, std::uint64_t seed, bool shuffled = false,
           PlayedOpenings played = {}, const OpeningJudge& judge = {});

  // Balanced ones, or else random ones in a game that has none.
  static Openings by_default(const Game& game, std::uint64_t seed, const OpeningJudge& judge);

  // Depends only on the constructor's arguments and the round. The game is not over.
  History for_round(std::int64_t round, const Monitor& monitor = {}) const;

  // Whether a match that has played this many rounds has had every opening that there is.
  bool are_used_up(std::int64_t rounds, const Repeats& match) const;

  const std::string& spec() const { return spec_; }

  // Changes with a file's openings, and is 0 for the other kinds.
  std::uint64_t file_hash() const { return file_hash_; }

  bool is_shuffled() const { return is_shuffled_; }

  // Whether the file also lists moves for its positions, as one to grade does. They are not played.
  bool lists_moves() const { return lists_moves_; }

 private:
  void read_file(const Game& game, std::uint64_t seed, bool shuffled);

  std::string spec_;
  std::uint64_t file_hash_ = 0;
  bool is_shuffled_ = false;
  bool lists_moves_ = false;
  std::shared_ptr<OpeningSource> source_;
};

// The spec of random openings that vary this game without deciding it.
std::string usual_openings(const Game& game);

}  // namespace qubic
