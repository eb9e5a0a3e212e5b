#include "mcts/leaf_examiner.h"

namespace qubic {
namespace {

constexpr std::size_t kRememberedLeaves = 2048;

}  // namespace

LeafExaminer::LeafExaminer(const Game& game, Evaluator& evaluator, ThreatSearch& threats,
                           std::optional<std::int64_t> threat_nodes)
    : game_(game),
      evaluator_(evaluator),
      threats_(threats),
      threat_nodes_(threat_nodes),
      slots_(kRememberedLeaves) {}

const Leaf& LeafExaminer::examine(const Position& position) {
  Slot& slot = slots_[position.hash() % kRememberedLeaves];
  if (slot.position == position && slot.generation == generation_) return slot.leaf;
  slot.generation = 0;  // The evaluator may throw.

  Leaf& leaf = slot.leaf;
  settle_tactics(position, leaf);
  if (!leaf.proved && leaf.moves.size() > 1) {
    const Evaluation evaluation = evaluator_.evaluate(position);
    ++evaluations_;
    leaf.chances = evaluation.chances;
    leaf.priors = softmax(evaluation.logits, leaf.moves);
  }
  slot.position = position;
  slot.generation = generation_;
  return leaf;
}

void LeafExaminer::settle_tactics(const Position& position, Leaf& leaf) {
  leaf.proved = game_.outcome(position);
  leaf.plies_to_end = 0;
  leaf.win =
      !leaf.proved && threat_nodes_ ? threats_.find_win(position, *threat_nodes_) : std::nullopt;
  if (leaf.win) {
    leaf.proved = Outcome::kWin;
    leaf.plies_to_end = leaf.win->plies();
  }
  if (leaf.proved) return;

  leaf.moves = threat_nodes_ ? game_.viable_moves(position) : game_.surviving_moves(position);
  leaf.plies_to_end = game_.rules().misere ? 1 : 2;
  if (leaf.moves.empty()) leaf.proved = Outcome::kLoss;
}

}  // namespace qubic
