#include "eval/openings/balanced_openings.h"

#include <cmath>
#include <mutex>
#include <unordered_set>

#include "engine/solver/solver.h"
#include "mcts/inference/line_network.h"
#include "mcts/search/search.h"
#include "support/core/error.h"

namespace qubic {
namespace {

class EvennessTest {
 public:
  EvennessTest(const Game& game, const OpeningJudge& judge)
      : solver_(game), simulations_(judge.simulations) {
    if (!judge.network || !game.rules().has_open_board()) return;
    network_ = judge.network();
    search_.emplace(game, *network_, SearchOptions());
  }

  bool passes(const Position& position) {
    return search_ ? looks_even(position) : is_undecided(position);
  }

 private:
  bool is_undecided(const Position& position) {
    constexpr std::int64_t kShortProof = 200;
    solver_.forget();
    return solver_.solve(position, Budget{kShortProof}).value.value_or(Outcome::kDraw) ==
           Outcome::kDraw;
  }

  // The network's first look spares most openings the search.
  bool looks_even(const Position& position) {
    constexpr float kMostAtFirstLook = 0.3F;
    constexpr float kMostAfterSearch = 0.2F;  // An expected score of 40% to 60%.
    if (std::abs(network_->evaluate(position).chances.value()) > kMostAtFirstLook) return false;
    search_->forget();
    return std::abs(search_->run(position, Budget{simulations_}, 0).chances.value()) <=
           kMostAfterSearch;
  }

  Solver solver_;
  std::int64_t simulations_;
  std::unique_ptr<Evaluator> network_;
  std::optional<Search> search_;
};

class BalancedOpenings final : public OpeningSource {
 public:
  BalancedOpenings(const Game& game, std::uint64_t seed, PlayedOpenings played,
                   const OpeningJudge& judge)
      : game_(game), evenness_(game, judge), rng_(seed), played_(std::move(played)) {
    for (const auto& [round, moves] : played_)
      first_played_in_.emplace(form_of(history_of(moves)), round);
    find_up_to(0, {});
    if (found_.empty() && played_.empty())
      throw InputError("a short proof decides every opening of {}; use random:PLIES", game.name());
    if (found_.empty()) found_.push_back(history_of(played_.begin()->second));
  }

  History for_round(std::int64_t round, const Monitor& monitor) override {
    if (played_.contains(round)) return history_of(played_.at(round));
    const std::scoped_lock lock(mutex_);
    find_up_to(round, monitor);
    return found_[round % std::ssize(found_)];
  }

  bool is_used_up(std::int64_t rounds, const Repeats& /*match*/) override {
    const std::scoped_lock lock(mutex_);
    find_up_to(rounds, {});
    return rounds >= std::ssize(found_);
  }

 private:
  History history_of(const std::vector<Move>& moves) const {
    History history(game_);
    for (const Move move : moves) history.play(move);
    return history;
  }

  Position form_of(const History& opening) const {
    return game_.symmetries().canonical(opening.position()).position;
  }

  void find_up_to(std::int64_t round, const Monitor& monitor) {
    while (std::ssize(found_) <= round && !exhausted_) {
      monitor.throw_if_stopped();
      exhausted_ = !take_played() && !find_another();
    }
  }

  // The next round's opening, if it was played and was new then.
  bool take_played() {
    const auto played = played_.find(std::ssize(found_));
    if (played == played_.end()) return false;
    History opening = history_of(played->second);
    if (first_played_in_.at(form_of(opening)) != played->first) return false;
    found_.push_back(std::move(opening));
    return true;
  }

  bool find_another() {
    constexpr std::size_t kMostOpenings = 100'000;
    for (int attempt = 0; attempt < kOpeningAttempts && found_.size() < kMostOpenings; ++attempt) {
      const std::optional<History> opening =
          random_opening(game_, usual_opening_plies(game_) + rng_.below(3), rng_);
      if (!opening || !seen_.insert(form_of(*opening)).second) continue;
      if (first_played_in_.contains(form_of(*opening))) {
        attempt = -1;  // As after finding it, so that a resumed tournament finds all the same ones.
        continue;
      }
      if (!evenness_.passes(opening->position())) continue;
      found_.push_back(*opening);
      return true;
    }
    return false;
  }

  const Game& game_;
  EvennessTest evenness_;
  Rng rng_;
  PlayedOpenings played_;
  std::unordered_map<Position, std::int64_t, PositionHash> first_played_in_;  // By form.
  std::mutex mutex_;
  std::unordered_set<Position, PositionHash> seen_;
  std::vector<History> found_;
  bool exhausted_ = false;
};

}  // namespace

OpeningJudge OpeningJudge::shipped(const Game& game, const AgentRegistry& agents) {
  if (!game.rules().has_open_board()) return {};
  return {agents.guide(game, "model")};
}

OpeningJudge OpeningJudge::quick(const Game& game, const Model& model,
                                 const AgentRegistry* agents) {
  constexpr std::int64_t kSimulations = 32;
  if (!model.has_kernels() && agents != nullptr)
    return {shipped(game, *agents).network, kSimulations};
  return {[&game, model] { return make_line_network(game, model); }, kSimulations};
}

std::shared_ptr<OpeningSource> balanced_openings(const Game& game, std::uint64_t seed,
                                                 PlayedOpenings played, const OpeningJudge& judge) {
  return std::make_shared<BalancedOpenings>(game, seed, std::move(played), judge);
}

}  // namespace qubic
