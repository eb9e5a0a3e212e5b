#pragma once

#include "eval/agents/search_agent.h"
#include "play/coach/prover.h"
#include "play/coach/review.h"

namespace qubic {

// What is known of each position of a game, and the work of finding out more.
class Reviewer {
 public:
  Reviewer(const History& history, SearchAgent& analyst, const ReviewOptions& options);

  // Estimates each, and proves what is quick to prove.
  void look_at_every_position();

  // Goes back over the loser's positions, proving each lost, until one is proved not to be. Only
  // that boundary is worth the solver's time. A later call goes on where this one stopped.
  void prove_the_defeat(double seconds);

  // Tries a short proof on each side of every mistake that is only an estimate, latest first.
  void check_estimated_mistakes(double seconds);

  Review review();

 private:
  struct Turn {
    Position position;
    Standing standing;
    Chances estimate;                       // The search's, whatever the solver has proved since.
    bool is_line_proved = false;            // Its first move keeps what is proved of the standing.
    std::optional<MoveReport> alternative;  // The best move unlike the one that was played.
  };

  Monitor monitor_for(double seconds) const;
  void estimate(std::size_t ply);
  void prove(std::size_t ply, std::int64_t nodes);
  void learn(std::size_t ply, const Solution& solution);
  bool is_like_the_played(std::size_t ply, Move move) const;

  std::optional<Player> loser() const;
  std::optional<Defeat> find_defeat() const;
  ReviewedMove judge(std::size_t ply, bool lost_the_game);
  std::vector<Move> best_play(std::size_t ply);

  const History& history_;
  const Game& game_;
  const std::vector<Move>& moves_;
  SearchAgent& analyst_;
  const ReviewOptions& options_;
  Prover prover_;
  std::vector<Turn> turns_;  // One for each move, and one for the end.
  std::optional<ProgressMeter> proof_meter_;
};

}  // namespace qubic
