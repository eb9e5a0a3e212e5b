#pragma once

#include "eval/agents/book_agent.h"
#include "eval/books/planner.h"
#include "eval/books/strategy.h"

namespace qubic {

// Local search on a whole winning strategy: takes one position's move out, plans another, and keeps
// that if the strategy is then no larger.
class BookShrinker {
 public:
  using WinningMove = std::function<Move(const Position&)>;

  // The guide may be null.
  BookShrinker(const Game& game, const Position& start, Player winner,
               std::unique_ptr<Evaluator> guide, std::uint64_t seed);

  // Comes first, and forgets all else. It asks about canonical positions.
  void start_from(const WinningMove& winning_move);

  // Tries every position of the strategy, the last plies first. Each pass plans more widely.
  // Returns false if it found nothing new to look at and no smaller strategy.
  bool make_a_pass(const Deadline& deadline, const std::function<void()>& after_each_position);

  // The book may have a few less.
  int entries() const { return strategy_.entries(); }

  Book book() const;

 private:
  using Node = StrategyGraph::Node;
  using Option = StrategyGraph::Option;

  // A plan is counted as a tree, and so is polished before it is compared with what it replaces.
  enum class Polish : std::uint8_t { kNo, kYes };

  std::vector<Node*> in_use(const std::function<bool(const Node&)>& is_needed = {}) const;
  bool try_another_move(Node& node, MoveSet& tried, Polish polish);
  void forget_what_is_unused();

  const Game& game_;
  Position start_;
  Player winner_;
  StrategyGraph graph_;
  Planner planner_{graph_};
  BookStrategy strategy_;
  std::vector<Node*> roots_;
  Rng rng_;
  int passes_ = 0;
};

}  // namespace qubic
