#include "eval/statistics/ratings.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace qubic {
namespace {

// What one agent scored against another, and how many independent games that is worth.
struct Evidence {
  std::size_t one;
  std::size_t other;
  double games;
  double score;
  bool one_moved_first;  // In all of them. Otherwise the seats were even.
};

// The two games of a pair share an opening, so they are not independent. Where the opening decides
// most games, pairs vary less than two games would, and tell more about a small difference.
double independent_games(const PairCounts& pairs, double score) {
  constexpr double kImaginedPairs =
      6;  // Of independent games, so that a few agreeing prove little.
  constexpr double kImaginedSquares = kImaginedPairs / 8;
  double count = 0;
  double squares = 0;
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    count += static_cast<double>(pairs[index]);
    squares += static_cast<double>(pairs[index]) * std::pow(score_at(index, pairs) - score, 2);
  }
  const double squares_if_independent = count * score * (1 - score) / 2;
  return 2 * count * (squares_if_independent + kImaginedSquares) / (squares + kImaginedSquares);
}

Ratings fit_evidence(std::size_t agents, std::span<const Evidence> results, std::size_t anchor) {
  constexpr double kExtraDraws = 0.5;
  constexpr int kMostSteps = 200;

  // In natural-log odds. The anchor needs no unknown, so its place holds the first move's.
  const auto size = static_cast<Eigen::Index>(agents);
  Eigen::VectorXd fit = Eigen::VectorXd::Zero(size);
  Eigen::MatrixXd information(size, size);
  for (int step = 0; step < kMostSteps; ++step) {
    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(size);
    information.setZero();
    for (const auto& [one, other, games, score, one_moved_first] : results) {
      const std::array<std::pair<std::size_t, double>, 3> terms{
          {{one, one == anchor ? 0 : 1},
           {other, other == anchor ? 0 : -1},
           {anchor, one_moved_first ? 1 : 0}}};
      double odds = 0;
      for (const auto& [index, sign] : terms) odds += sign * fit[index];
      const double expected = 1 / (1 + std::exp(-odds));
      for (const auto& [index, sign] : terms) {
        gradient[index] += sign * (games * (score - expected) + kExtraDraws * (0.5 - expected));
        for (const auto& [column, other_sign] : terms) {
          information(index, column) +=
              sign * other_sign * (games + kExtraDraws) * expected * (1 - expected);
        }
      }
    }
    double& of_first_move = information.diagonal()[static_cast<Eigen::Index>(anchor)];
    if (of_first_move == 0) of_first_move = 1;  // No result bears on it, so it stays at zero.

    // Newton's step, shortened where it could overshoot.
    const Eigen::VectorXd change = information.ldlt().solve(gradient);
    const double longest = change.cwiseAbs().maxCoeff();
    fit += change / std::max(longest, 1.0);
    if (longest < 1e-9) break;
  }

  constexpr double kEloPerUnit = 400 / std::numbers::ln10;
  const Eigen::LDLT<Eigen::MatrixXd> factors(information);  // Unlike LLT, quick to compile.
  Ratings ratings;
  for (Eigen::Index i = 0; i < size; ++i) {
    const Eigen::VectorXd unit = Eigen::VectorXd::Unit(size, i);
    const Eigen::VectorXd covariances = factors.solve(unit);
    ratings.agents.push_back(
        {kEloPerUnit * fit[i], kEloPerUnit * kZ95 * std::sqrt(covariances[i])});
  }
  std::swap(ratings.first_move, ratings.agents[anchor]);
  return ratings;
}

}  // namespace

std::vector<std::size_t> Ratings::strongest_first() const {
  std::vector<std::size_t> order(agents.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t agent) { return agents[agent].elo; });
  return order;
}

Ratings fit_ratings(std::size_t agents, std::span<const SeatedResult> results, std::size_t anchor) {
  std::vector<Evidence> evidence;
  for (const auto& [first, second, counts] : results)
    evidence.push_back({first, second, static_cast<double>(counts.games()), counts.score(), true});
  return fit_evidence(agents, evidence, anchor);
}

std::vector<Rating> fit_paired_ratings(std::size_t agents, std::span<const PairedResult> results) {
  std::vector<Evidence> evidence;
  for (const auto& [one, other, pairs] : results) {
    const double score = mean_score(pairs);
    evidence.push_back({one, other, independent_games(pairs, score), score, false});
  }
  return fit_evidence(agents, evidence, 0).agents;
}

}  // namespace qubic
