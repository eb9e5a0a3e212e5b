#include "train/self_play/self_play.h"

#include <algorithm>
#include <cmath>

#include "engine/tactics/move_scores.h"
#include "mcts/search/sampling.h"

namespace qubic {
namespace {

// A full search can take milliseconds in rare crowded positions, for next to no gain in training.
constexpr std::int64_t kSearchThreatNodes = 300;
constexpr std::int64_t kFinishThreatNodes = 1000;

SearchOptions search_options(const Rules& rules, const SelfPlayConfig& config) {
  return {.exploration = static_cast<float>(config.exploration),
          .prior_temperature = 1,
          .untried_penalty = untried_penalty_for(rules),
          .threats = config.threats,
          .leaf_threat_nodes = kSearchThreatNodes,
          .root_threat_nodes = kSearchThreatNodes,
          .seeks_longest_defence = false,
          .noise = static_cast<float>(config.noise),
          .techniques = config.techniques};
}

std::vector<MoveResult> results_of(const std::vector<MoveReport>& reports) {
  std::vector<MoveResult> results;
  for (const MoveReport& report : reports) {
    if (report.chances) results.push_back({report.move, report.visits, report.chances->value()});
  }
  std::ranges::sort(results, {}, [](const MoveResult& result) { return result.move.index(); });
  return results;
}

}  // namespace

SelfPlayer::SelfPlayer(const Game& game, Evaluator& evaluator, const SelfPlayConfig& config)
    : game_(game),
      config_(config),
      evaluator_(evaluator),
      threats_(game, ThreatShortcut::kNoIdleThreats),
      search_(game, evaluator, search_options(game.rules(), config)) {}

SelfPlayGame SelfPlayer::play(std::uint64_t seed, const Monitor& monitor) {
  Rng rng(seed);
  search_.forget();
  SelfPlayGame played;
  History history(game_);
  const auto append = [&](const SelfPlayGame::Turn& turn) {
    played.turns.push_back(turn);
    history.play(turn.move);
  };
  for (const Move move : opening(rng)) append({move});

  // The search finds forced moves by itself, so only a few games teach them to the network.
  const bool skips_forced_moves = config_.threats && !rng.chance(config_.play_out);
  while (true) {
    if (const auto outcome = history.outcome_for(Player::kFirst)) {
      played.first_player_outcome = *outcome;
      return played;
    }

    const std::vector<Move> forced =
        skips_forced_moves ? forced_moves(history.position()) : std::vector<Move>();
    for (const Move move : forced) append({move});
    if (forced.empty()) append(search_turn(history.position(), rng, monitor));
  }
}

void SelfPlayer::foresee(const std::function<bool(const Position&)>& foreseen) {
  if (!threats_of_foresight_) threats_of_foresight_.emplace(game_, ThreatShortcut::kNoIdleThreats);
  // What this search does not get to, that of the next move may.
  search_.foresee(3 * std::int64_t{config_.simulations} / 2, *threats_of_foresight_, foreseen);
}

// On an open board one side wins most random openings easily, so the most even of several is taken.
std::vector<Move> SelfPlayer::opening(Rng& rng) {
  constexpr int kCandidates = 6;
  if (!game_.rules().has_open_board()) return random_start(rng).moves();
  std::vector<Move> best;
  float least_lead = 2;
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    const History start = random_start(rng);
    const float lead = std::abs(evaluator_.evaluate(start.position()).chances.value());
    ++evaluations_;
    if (lead >= least_lead) continue;
    least_lead = lead;
    best = start.moves();
  }
  return best;
}

// From the empty board a trained first player nearly always wins, which teaches the value nothing.
// Half the openings are random, and half lean towards moves that look good.
History SelfPlayer::random_start(Rng& rng) const {
  constexpr double kScoreTemperature = 3;
  const bool leans = rng.chance(0.5);
  History history(game_);
  const int most_plies = std::min(config_.opening_plies, 2 * game_.board().cell_count() / 3);
  for (int plies = rng.below(most_plies + 1); plies > 0; --plies) {
    const Position& position = history.position();
    const MoveSet near = game_.moves_on(game_.board().near_marks(position.occupied()));
    const MoveSet moves = (game_.legal_moves(position) & near) - game_.completing_moves(position);
    if (moves.empty()) break;
    const PerMove<int> scores = leans ? score_moves(game_, position) : PerMove<int>();
    history.play(sample_move(
        moves, rng, [&](Move move) { return std::exp(scores[move] / kScoreTemperature); }));
  }
  return history;
}

std::vector<Move> SelfPlayer::forced_moves(const Position& position) {
  if (const auto win = threats_.find_win(position, kFinishThreatNodes)) {
    return threats_.with_blocks(position, *win);
  }
  const MoveSet moves = game_.sensible_moves(position);
  return moves.size() == 1 ? std::vector{moves[0]} : std::vector<Move>();
}

SelfPlayGame::Turn SelfPlayer::search_turn(const Position& position, Rng& rng,
                                           const Monitor& monitor) {
  const SearchResult result =
      search_.run(position, {.nodes = config_.simulations, .monitor = monitor}, rng.next());
  monitor.throw_if_stopped();
  simulations_ += result.simulations;
  evaluations_ += result.evaluations;
  const Move move = config_.temperature > 0
                        ? sample_at_temperature(game_.legal_moves(position), result.policy,
                                                config_.temperature, rng)
                        : result.best;
  SearchTarget target{Policy(result.policy), result.chances, result.proved.has_value()};
  if (config_.keeps_move_values) target.moves = results_of(search_.report_moves());
  return {move, std::move(target)};
}

}  // namespace qubic
