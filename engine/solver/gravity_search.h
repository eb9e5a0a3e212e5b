#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/rules/game.h"

namespace qubic {

// Null-window alpha-beta for the endings of games with gravity and forcing moves. Its nodes are far
// cheaper than the proof search's, which pays once few moves are left to choose from.
class GravitySearch {
 public:
  struct Answer {
    std::optional<bool> reaches_goal;  // Nothing if the nodes ran out.
    Move move;                         // How, if it does.
    std::int64_t nodes = 0;
  };

  static std::unique_ptr<GravitySearch> make(const Game& game, std::size_t table_bytes);
  virtual ~GravitySearch() = default;

  // Whether the mover gets at least `goal`, a draw or a win. It must have a move, and none that
  // wins at once. Threads may call this together, and share what they learn.
  virtual Answer search(const Position& position, Outcome goal, std::int64_t most_nodes) = 0;

  // Between searches. The table starts small, so that a short proof stays quick.
  virtual void make_room_for(std::int64_t nodes) = 0;
  virtual void forget() = 0;
};

}  // namespace qubic
