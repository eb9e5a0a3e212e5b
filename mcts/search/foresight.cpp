// Guesses at a search's next questions, with which a batch can be filled. It makes descents as
// other threads would, kept apart by virtual losses, but adds no node and then undoes what it did.

#include <ranges>

#include "mcts/search/descent.h"

namespace qubic {

void Search::foresee(std::int64_t simulations, ThreatSearch& threats,
                     const std::function<bool(const Position&)>& foreseen) {
  assert(workers_.size() == 1);
  if (!is_unfinished_ || root_->visits() == 0) return;
  std::vector<Edge*> passed;
  std::vector<std::pair<Node*, MoveSet>> untried_before;
  const auto descend_to_question = [&]() -> std::optional<Position> {
    for (Node* node = root_; !node->proved();) {
      if (Edge* const edge = select_edge(*node)) {
        ++edge->descents;
        passed.push_back(edge);
        node = edge->child;
        continue;
      }
      if (!node->has_untried) break;
      const Move move = node->next_untried;
      untried_before.emplace_back(node, node->untried);
      set_untried(*node, node->untried - MoveSet(move));
      if (const auto question = question_after(node->position, move, threats)) return question;
    }
    return std::nullopt;
  };
  for (std::int64_t done = workers_[0].simulations() + 1; done < simulations; ++done) {
    const std::optional<Position> question = descend_to_question();
    if (question && !foreseen(*question)) break;
  }
  for (Edge* const edge : passed) --edge->descents;
  for (const auto& [node, untried] : std::views::reverse(untried_before))
    set_untried(*node, untried);
}

// What `examine` would ask after the move and any forced ones, or nothing if tactics would decide.
std::optional<Position> Search::question_after(Position position, Move move,
                                               ThreatSearch& threats) {
  while (true) {
    position = game_.play(position, move);
    if (find_node(position) != nullptr || game_.outcome_after(move, position)) return std::nullopt;
    if (options_.threats && threats.find_win(position, options_.leaf_threat_nodes))
      return std::nullopt;
    const MoveSet moves =
        options_.threats ? game_.viable_moves(position) : game_.surviving_moves(position);
    if (moves.size() != 1) return moves.empty() ? std::nullopt : std::optional(position);
    move = moves[0];
  }
}

}  // namespace qubic
