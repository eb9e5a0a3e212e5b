#include "train/drill/exercise.h"

#include "mcts/search/search.h"
#include "mcts/search/symmetric_moves.h"

namespace qubic {

Exercise Exercise::of(const Game& game, Evaluator& network, const Position& position,
                      const Tutor::Notes& notes) {
  constexpr float kLead = 1;  // In logits.
  const SymmetricMoves symmetric(game, position);
  MoveSet played;
  MoveSet bad;
  for (const Move move : game.legal_moves(position)) {
    if (symmetric.stand_in(move) == symmetric.stand_in(notes.played)) {
      played.insert(move);
    } else if (notes.bad.contains(symmetric.stand_in(move))) {
      bad.insert(move);
    }
  }
  auto [logits, chances] = network.evaluate(position);
  const MoveSet allowed = game.legal_moves(position) - bad;
  const float highest = logits[logits.best_of(allowed)[0]];
  for (const Move move : played) logits[move] = highest + kLead;
  return {{position, Policy(softmax(logits, allowed)), chances}, bad};
}

bool Exercise::is_passed_by(const Game& game, Evaluator& network) const {
  constexpr float kMargin = 1.2F;
  const Position& position = sample.position;
  const MoveSet moves = game.sensible_moves(position);
  PerMove<float> priors =
      softmax(network.evaluate(position).logits, moves, SearchOptions().prior_temperature);
  const MoveSet choices = SymmetricMoves(game, position).merge(moves, priors);
  for (const Move bad : bad_moves) priors[bad] *= kMargin;
  return !bad_moves.contains(priors.best_of(choices)[0]);
}

}  // namespace qubic
