#include "play/levels/fallible_agent.h"

#include <algorithm>
#include <cmath>

#include "engine/tactics/move_scores.h"

namespace qubic {

FallibleAgent::FallibleAgent(const Game& game, std::unique_ptr<Evaluator> network,
                             const Skill& skill)
    : game_(game), skill_(skill), network_(std::move(network)), threats_(game) {}

Decision FallibleAgent::choose(const History& history, const Limits& limits) {
  const Position& position = history.position();
  threats_.hurry_after(limits.budget(history, {}).deadline());
  Rng rng(seed_for(position));
  const Sight sight{static_cast<int>(skill_.foresight + rng.uniform()), rng.next()};

  MoveSet moves = game_.sensible_moves(position);
  if (game_.has_forcing_moves()) {
    const MoveSet wins = game_.winning_moves(position);
    const MoveSet blocks = game_.blocking_moves(position);
    const MoveSet seen =
        seen_completions(wins, position.of(position.mover()), sight)
            .or_else(seen_completions(blocks, position.of(other(position.mover())), sight));
    if (!seen.empty()) return {random_move(seen, rng)};
    moves = (game_.legal_moves(position) - wins - blocks).or_else(moves);
  }
  if (const std::optional<Move> win = seen_win(position, sight); win && moves.contains(*win))
    return {*win};

  const PerMove<float> appeal = taste(position, rng);
  for (MoveSet left = moves; !left.empty();) {
    const Move move = appeal.best_of(left)[0];
    if (!seen_win(game_.play(position, move), sight)) return {move};
    left.erase(move);
  }
  return {appeal.best_of((moves & game_.sensible_moves(position)).or_else(moves))[0]};
}

bool FallibleAgent::sees_line_in(Bitboard marks, const Sight& sight) const {
  constexpr std::array kOversightBySlant{0.0F, 0.2F, 1.0F, 1.4F, 1.6F};
  return std::ranges::any_of(game_.board().lines(), [&](Bitboard line) {
    const auto [first, second, third, fourth] = line.words();
    return (line & ~marks) == 0 &&
           !Rng(derive_seed(sight.seed, first, second + scramble(third + scramble(fourth))))
                .chance(skill_.oversight * kOversightBySlant[game_.board().slant_of(line)]);
  });
}

MoveSet FallibleAgent::seen_completions(MoveSet moves, Bitboard marks, const Sight& sight) const {
  for (const Move move : moves) {
    if (!sees_line_in(marks | bit(game_.cell_of(move)), sight)) moves.erase(move);
  }
  return moves;
}

// The first move of the mover's shortest win by threats, if it sees the line that this ends on.
std::optional<Move> FallibleAgent::seen_win(const Position& position, const Sight& sight) {
  for (int threats = 0; threats <= sight.threats && !game_.outcome(position); ++threats) {
    const std::optional<ThreatSequence> win = threats_.find_win_within(position, threats);
    if (!win) continue;
    Position end = position;
    for (const Move move : threats_.with_blocks(position, *win)) end = game_.play(end, move);
    if (sees_line_in(game_.finished_lines(end), sight)) return win->first();
    break;
  }
  return std::nullopt;
}

// With Gumbel's noise, going down from the highest draws moves from the softmax without repeats.
PerMove<float> FallibleAgent::taste(const Position& position, Rng& rng) {
  // Where it is sure to lose, the network only plays for time, as no person would.
  constexpr float kHopeless = 0.9F;
  const Evaluation schooled = network_->evaluate(position);
  const float schooling = schooled.chances.loss() > kHopeless ? 0 : skill_.schooling;
  PerMove<float> logits = line_count_logits(game_, position);
  for (const Move move : game_.legal_moves(position)) {
    const auto noise = static_cast<float>(-std::log(-std::log(rng.uniform())));
    logits[move] =
        std::lerp(logits[move], schooled.logits[move], schooling) + skill_.temperature * noise;
  }
  return logits;
}

}  // namespace qubic
