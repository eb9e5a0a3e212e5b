#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "eval/agents/registry.h"

namespace qubic {

struct Hint {
  Move move;
  std::optional<Outcome> value;  // Of the position, if it is proved.
};

// The default agent's move, unless the solver proves a better one. The game must not be over.
Hint find_hint(const History& history, const AgentRegistry& agents, const Monitor& monitor = {});

// A line with some of a side's marks, and none of the other's.
struct OpenLine {
  Bitboard held;
  Bitboard gaps;
  bool can_be_completed_now;
};

// The nearest to complete first. Under wild, `side` is a mark and not a player.
std::vector<OpenLine> open_lines(const Game& game, const Position& position, Player side);

// "Whoever completes a line of 4 wins."
std::string rule_of(const Game& game);

// How a move is made, in one sentence.
std::string turn_rule_of(const Game& game);

// "X" or "O". Under wild both place both marks, so they are "Player 1" and "Player 2".
std::string title_of(const Game& game, Player side);

// Such as "along a row" or "straight up through the layers".
std::string_view direction_of(const Game& game, Bitboard line);

}  // namespace qubic
