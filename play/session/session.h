#pragma once

#include <array>
#include <optional>
#include <string>

#include "eval/agents/referee.h"
#include "play/coach/advice.h"

namespace qubic {

// A person's win that counts among the best scores.
struct RankedWin {
  Player winner;
  double score;
  int turns;
  double seconds;
};

// One game with people in it, or watched by them. It asks nothing and shows nothing: a front end
// reads the record, and passes on what the people do.
class Session {
 public:
  // A person's seat has no agent. A `resumed` game was begun elsewhere.
  Session(GameRecord start, const std::array<Agent*, 2>& agents, std::uint64_t seed, bool resumed,
          const Monitor& monitor = {});

  const GameRecord& record() const { return referee_.record(); }
  Player mover() const { return record().history.position().mover(); }
  bool is_watched() const {
    return !record().is_human(Player::kFirst) && !record().is_human(Player::kSecond);
  }

  // An agent must be to move. It may forfeit instead.
  void play_agents_move();

  // A person must be to move, and the move legal.
  void play(Move move, double seconds) { referee_.play(move, seconds); }

  // Takes back the last move that a person made, and all since. Throws InputError if there is none.
  Move undo();

  // Goes back to the game as it stood after this many plies.
  void rewind_to(std::size_t plies);

  Hint hint(const AgentRegistry& agents);

  // The seat of the person who has won, if one has.
  std::optional<Player> human_winner() const;

  // Nothing if a win counts for the leaderboard.
  const std::optional<std::string>& why_unranked() const { return why_unranked_; }

  // For a reason that arose outside this session. The first reason stays.
  void give_up_ranking(std::string reason) {
    why_unranked_ = why_unranked_.value_or(std::move(reason));
  }

  std::optional<RankedWin> ranked_win() const;

 private:
  Monitor monitor_;
  Referee referee_;
  std::optional<std::string> why_unranked_;
};

}  // namespace qubic
