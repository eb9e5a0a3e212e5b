#pragma once

#include <cstdint>
#include <unordered_map>

#include "eval/agents/game_record.h"

namespace qubic {

// Finds the pairs of games in a match that only repeat an earlier pair.
//
// Deterministic agents answer an opening with the same two games every time, and often a symmetric
// form of it with the symmetric games. That is no new evidence. Agents that play by chance may
// repeat a pair too, but each of their pairs is a fresh sample. The games tell the two kinds apart:
// the agents are taken to be deterministic until one opening has led to two different pairs.
class Repeats {
 public:
  // The game in which the match's first agent moves first.
  void begin_pair(const GameRecord& game);

  // The game with the seats swapped. Returns whether the pair is a repeat.
  bool end_pair(const GameRecord& game);

  // Once true, no pair was a repeat after all.
  bool agents_vary() const { return agents_vary_; }

  // How many of the latest pairs were all repeats.
  std::int64_t streak() const { return streak_; }

  // Whether symmetric openings have always led to symmetric games.
  bool forms_are_alike() const { return forms_are_alike_; }

  // Those played so far. Symmetric ones count as one while `forms_are_alike`.
  std::int64_t distinct_openings() const {
    return std::ssize(forms_are_alike_ ? by_form_ : by_position_);
  }

 private:
  using PairByOpening = std::unordered_map<std::uint64_t, std::uint64_t>;  // Of hashes.

  PairByOpening by_position_;
  PairByOpening by_form_;
  std::uint64_t first_game_ = 0;
  std::int64_t streak_ = 0;
  bool agents_vary_ = false;
  bool forms_are_alike_ = true;
};

}  // namespace qubic
