#pragma once

#include <unordered_map>
#include <vector>

#include "engine/evaluator/evaluator.h"
#include "engine/tactics/threat_search.h"

namespace qubic {

// The positions that a book might hold, and where their moves lead. The winner is to move in each,
// and a short threat search finds no win. Nodes keep their addresses.
class StrategyGraph {
 public:
  struct Node;

  struct Option {
    enum class State : std::uint8_t { kUntried, kQuiet, kListed, kFails };

    Move move;
    State state = State::kUntried;
    std::uint8_t defences = 0;   // Of a quiet move, which threatens no sequence.
    float doubt = 0;             // By how much the guide prefers its best move, in logits.
    std::vector<Node*> replies;  // Once listed: the defences that no sequence beats.
  };

  struct Node {
    Position position;  // Canonical.
    int entries = 1;    // 0 if the winner must block.
    float hope = 0;     // The guide's chance of a win.
    std::vector<Option> options;

    // The strategy's: how many of its moves lead here, and if any do, what it plays.
    int uses = 0;
    Option* chosen = nullptr;

    // The planner's, while `survey` is its current one.
    std::int64_t survey = 0;
    float cost = 0;
    bool is_proved = false;
    Option* cheapest = nullptr;
  };

  // The guide may be null.
  StrategyGraph(const Game& game, std::unique_ptr<Evaluator> guide)
      : game_(game), guide_(std::move(guide)), threats_(game, ThreatShortcut::kNoIdleThreats) {}

  // Where a strategy starts: at this position, or at its replies if the loser is to move.
  std::vector<Node*> roots(const Position& start, Player winner);

  Node& node_for(const Position& position);

  // Made when first asked for, the most promising first.
  std::vector<Option>& options(Node& node);

  // Lists an option's replies, or finds that it fails. An untried one may only be marked as quiet.
  void examine(const Node& node, Option& option);

  // The move must win.
  Option& listed_option(Node& node, Move move);

  std::size_t bytes() const { return bytes_; }
  void clear();

 private:
  std::vector<Node*> nodes_after(const Position& position, MoveSet defences);

  const Game& game_;
  std::unique_ptr<Evaluator> guide_;
  ThreatSearch threats_;
  std::unordered_map<Position, Node, PositionHash> nodes_;
  std::size_t bytes_ = 0;
};

}  // namespace qubic
