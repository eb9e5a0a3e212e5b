#include "eval/agents/search_agent.h"

#include <algorithm>

#include "mcts/search/sampling.h"

namespace qubic {
namespace {

Decision decision_of(const SearchResult& result) {
  return {result.best, result.simulations,
          Assessment{result.chances.value(), result.proved.has_value(), result.plies_to_end}};
}

std::vector<Evaluator*> make_into(std::vector<std::unique_ptr<Evaluator>>& owned,
                                  const EvaluatorFactory& make, int count) {
  std::vector<Evaluator*> made;
  while (std::ssize(made) < count) made.push_back(owned.emplace_back(make()).get());
  return made;
}

}  // namespace

SearchAgent::SearchAgent(const Game& game, const EvaluatorFactory& make_evaluator,
                         const SearchOptions& options, Budget own_budget, int threads,
                         ThreadRunner run_threads)
    : CanonicalAgent(std::move(own_budget)),
      game_(game),
      options_(options),
      search_(game, make_into(evaluators_, make_evaluator, threads), options,
              std::move(run_threads)) {}

void SearchAgent::new_game(std::uint64_t seed) {
  CanonicalAgent::new_game(seed);
  search_.forget();
}

Decision SearchAgent::decide(const Position& position, const Budget& budget,
                             const OnInterim& on_interim) {
  const MoveSet moves =
      options_.threats ? game_.sensible_moves(position) : game_.legal_moves(position);
  const bool forced = moves.size() == 1;
  if (forced && !on_interim) return {moves[0]};
  if (!builds_on_earlier_moves(budget)) search_.forget();

  // Whoever watches wants an assessment, also of a forced move.
  std::function<void(const SearchResult&)> show;
  if (on_interim) show = [&](const SearchResult& interim) { on_interim(decision_of(interim)); };
  SearchResult result =
      search_.run(position, forced ? budget.part(0, 0, {}) : budget, seed_for(position), show);
  if (options_.temperature > 0 && !result.proved && !forced)
    result.best = drawn_move(position, result, budget.nodes > 0);
  return decision_of(result);
}

// With no simulations there are no visits, and the network's own policy stands in for them.
Move SearchAgent::drawn_move(const Position& position, const SearchResult& result,
                             bool has_searched) const {
  PerMove<float> shares = result.policy;
  if (!has_searched) {
    MoveSet unrefuted;
    for (const MoveReport& report : search_.report_moves()) {
      if (report.proved != Outcome::kLoss) unrefuted.insert(report.move);
    }
    shares = softmax(evaluators_[0]->evaluate(position).logits, unrefuted);
  }
  Rng rng(seed_for(position));
  return sample_at_temperature(game_.legal_moves(position), shares, options_.temperature, rng);
}

Analysis SearchAgent::analyze(const Position& position, const Monitor& monitor,
                              std::optional<std::int64_t> simulations) {
  const auto [canonical, symmetry] = game_.symmetries().canonical(position);
  search_.forget();
  const Budget budget{simulations.value_or(own_budget().nodes), own_budget().seconds, monitor};
  const SearchResult seen = search_.run(canonical, budget, seed_for(canonical));
  Analysis analysis{seen, search_.report_moves(), search_.expected_line()};

  analysis.result.best = symmetry->undo(seen.best);
  for (const Move move : game_.legal_moves(position)) {
    analysis.result.policy[move] = seen.policy[symmetry->apply(move)];
  }
  // The search's own priors are flattened, and leave out the moves that tactics rule out.
  const PerMove<float> policy =
      softmax(evaluators_[0]->evaluate(canonical).logits, game_.legal_moves(canonical));
  for (MoveReport& report : analysis.moves) {
    report.prior = policy[report.move];
    report.move = symmetry->undo(report.move);
  }
  for (Move& move : analysis.expected_line) move = symmetry->undo(move);

  std::ranges::stable_partition(analysis.moves, [&](const MoveReport& report) {
    return report.move == analysis.result.best;
  });
  if (analysis.expected_line.empty() || analysis.expected_line[0] != analysis.result.best) {
    analysis.expected_line = {analysis.result.best};
  }
  return analysis;
}

}  // namespace qubic
