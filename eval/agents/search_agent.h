#pragma once

#include <memory>
#include <vector>

#include "eval/agents/agent.h"
#include "mcts/search/search.h"

namespace qubic {

inline constexpr int kMostSearchThreads = 64;

struct Analysis {
  SearchResult result;
  std::vector<MoveReport> moves;  // The chosen move first, then from best to worst. Their priors
                                  // are the evaluator's own policy.
  std::vector<Move> expected_line;
};

// Plays by tree search: `model` with a network, `rollout` with random playouts.
class SearchAgent final : public CanonicalAgent {
 public:
  // More than one thread needs `run_threads`.
  SearchAgent(const Game& game, const EvaluatorFactory& make_evaluator,
              const SearchOptions& options, Budget own_budget, int threads = 1,
              ThreadRunner run_threads = {});

  void new_game(std::uint64_t seed) override;

  // The search behind the move that the agent would play, or one of so many simulations.
  Analysis analyze(const Position& position, const Monitor& monitor = {},
                   std::optional<std::int64_t> simulations = std::nullopt);

 private:
  Decision decide(const Position& position, const Budget& budget,
                  const OnInterim& on_interim) override;

  Move drawn_move(const Position& position, const SearchResult& result, bool has_searched) const;

  // A timed search does not repeat anyway.
  bool builds_on_earlier_moves(const Budget& budget) const override {
    return budget.seconds.has_value();
  }

  const Game& game_;
  SearchOptions options_;
  std::vector<std::unique_ptr<Evaluator>> evaluators_;
  Search search_;
};

}  // namespace qubic
