#include "eval/statistics/ratings.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace qubic {

std::vector<std::size_t> Ratings::strongest_first() const {
  std::vector<std::size_t> order(agents.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t agent) { return agents[agent].elo; });
  return order;
}

Ratings fit_ratings(std::size_t agents, std::span<const SeatedResult> results, std::size_t anchor) {
  constexpr double kExtraDraws = 0.5;
  constexpr int kMostSteps = 200;

  // In natural-log odds. The anchor needs no unknown, so its place holds the first move's.
  const auto size = static_cast<Eigen::Index>(agents);
  Eigen::VectorXd fit = Eigen::VectorXd::Zero(size);
  Eigen::MatrixXd information(size, size);
  for (int step = 0; step < kMostSteps; ++step) {
    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(size);
    information.setZero();
    for (const auto& [first, second, counts] : results) {
      const std::array<std::pair<std::size_t, double>, 3> terms{
          {{first, first == anchor ? 0 : 1}, {second, second == anchor ? 0 : -1}, {anchor, 1}}};
      double odds = 0;
      for (const auto& [index, sign] : terms) odds += sign * fit[index];
      const double expected = 1 / (1 + std::exp(-odds));
      const auto games = static_cast<double>(counts.games());
      for (const auto& [index, sign] : terms) {
        gradient[index] +=
            sign * (games * (counts.score() - expected) + kExtraDraws * (0.5 - expected));
        for (const auto& [column, other_sign] : terms) {
          information(index, column) +=
              sign * other_sign * (games + kExtraDraws) * expected * (1 - expected);
        }
      }
    }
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

}  // namespace qubic
