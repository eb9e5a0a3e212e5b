#pragma once

#include <array>
#include <cstdint>

#include "eval/agents/agent.h"
#include "eval/agents/game_record.h"

namespace qubic {

struct Turn {
  Move move;
  MoveCost cost;
  std::optional<Assessment> assessment;
};

// The agent's move, timed. Throws Forfeit unless it is legal.
Turn ask_for_move(Agent& agent, const History& history, const Limits& limits = {});

struct Seat {
  Agent* agent = nullptr;  // None for a person.
  std::uint64_t seed = 0;
  std::optional<Budget> own_limit;  // Which it keeps to, instead of the referee's.
};

// Conducts one game, and keeps its clocks and its record.
class Referee {
 public:
  Referee(GameRecord start, const std::array<Seat, 2>& seats, Limits limits = {});

  const GameRecord& record() const { return record_; }
  GameRecord take_record() && { return std::move(record_); }

  // Plays the agents' moves until a person is to move or the game is over, or for `most_moves`.
  // Throws Stopped, and then records no move that the stop may have cut short.
  void play_agents(int most_moves = kMaxCells);

  // A person's move, which must be legal.
  void play(Move move, double seconds);

  void rewind_to(std::size_t plies) { record_ = record_.first_plies(plies); }

 private:
  void play_agents_move(Player mover);

  GameRecord record_;
  std::array<Seat, 2> seats_;
  Limits limits_;  // With the clocks as they stand.
};

// Plays the opening out between the first player's agent and the second's.
GameRecord play_game(History opening, const std::array<Seat, 2>& seats, const Limits& limits = {});

}  // namespace qubic
