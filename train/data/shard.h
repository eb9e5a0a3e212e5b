#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/evaluator/evaluator.h"
#include "mcts/search/policy.h"
#include "support/formats/hdf5.h"
#include "support/system/output.h"

namespace qubic {

inline constexpr FileFormat kShardFormat{"qubic-shard", 1};
inline constexpr Purpose kShardFile{
    "a shard", [](const Path& file) { return has_hdf5_format(file, kShardFormat); }};

// What the search found for one move, from its mover's side.
struct MoveResult {
  Move move;
  int visits = 0;
  float value = 0;

  bool operator==(const MoveResult&) const = default;
};

// What the search thought of the position before a move.
struct SearchTarget {
  Policy policy;
  Chances chances;
  bool proved = false;
  std::vector<MoveResult> moves;  // Those that it visited or proved, in order, if they are kept.

  bool operator==(const SearchTarget&) const = default;
};

// A whole game, from the empty board to its end.
struct SelfPlayGame {
  struct Turn {
    Move move;
    std::optional<SearchTarget> target;  // None for opening moves and most forced ones.

    bool operator==(const Turn&) const = default;
  };

  std::vector<Turn> turns;
  Outcome first_player_outcome = Outcome::kDraw;

  bool operator==(const SelfPlayGame&) const = default;
};

// The games of one iteration.
struct Shard {
  Rules rules;
  int iteration = 0;
  int model_iteration = 0;  // Of the model that played.
  std::uint64_t model_hash = 0;
  std::int64_t simulations = 0;
  std::int64_t evaluations = 0;
  std::vector<SelfPlayGame> games;

  // How many positions were searched.
  std::int64_t positions() const;

  bool has_move_values() const;

  bool operator==(const Shard&) const = default;
};

std::string encode_shard(const Shard& shard);

// Replays every game against the rules. Throws InputError, which `load_shard` starts with the path.
Shard decode_shard(std::string_view bytes);
Shard load_shard(const Path& path);

}  // namespace qubic
