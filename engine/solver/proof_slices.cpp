#include "engine/solver/proof_slices.h"

#include <algorithm>

#include "engine/tactics/move_scores.h"

namespace qubic {
namespace {

constexpr std::int64_t kFirstFixedSlice = 64;
constexpr std::int64_t kFavouriteSlices = 8;  // For each of the other side's.
constexpr std::int64_t kGuidedFavouriteSlices = 16;

// A race has short rounds, so that it soon follows a change of lead.
constexpr std::int64_t kFirstRacingSlice = 8;
constexpr double kLeastShareInARace = 0.03;

constexpr std::int64_t kLargestSlice = 1 << 15;  // For each thread.

Player side_with_better_lines(const Game& game, const Position& position) {
  constexpr double kWorthOfTheMove = 1.08;
  const Player mover = position.mover();
  const bool mover_leads = kWorthOfTheMove * line_potential(game, position, mover) >=
                           line_potential(game, position, other(mover));
  return mover_leads ? mover : other(mover);
}

}  // namespace

ProofSlices::ProofSlices(const Game& game, const ProofTable& table, const Position& position,
                         std::optional<Player> favourite, bool is_guided)
    : table_(table),
      canonical_(game.symmetries().canonical(position).position),
      favourite_(favourite || is_guided ? favourite : side_with_better_lines(game, position)),
      is_guided_(is_guided),
      slice_(favourite_ ? kFirstFixedSlice : kFirstRacingSlice) {}

std::array<Player, 2> ProofSlices::attackers() const {
  const Player first = favourite_.value_or(canonical_.mover());
  return {first, other(first)};
}

std::int64_t ProofSlices::nodes_for(Player attacker) const {
  if (favourite_ == attacker) return slice_;
  if (favourite_) return slice_ / (is_guided_ ? kGuidedFavouriteSlices : kFavouriteSlices);
  const std::optional<double> own = proof_number_of_win(attacker);
  const std::optional<double> rivals = proof_number_of_win(other(attacker));
  const double lead = own && rivals ? *rivals / *own : 1;
  const double share = std::clamp(lead * lead * lead, kLeastShareInARace, 1.0);
  return std::max<std::int64_t>(1, static_cast<std::int64_t>(share * static_cast<double>(slice_)));
}

void ProofSlices::next_round(int threads) {
  slice_ = std::min(slice_ + (favourite_ ? slice_ : slice_ / 3), kLargestSlice * threads);
}

std::optional<double> ProofSlices::proof_number_of_win(Player attacker) const {
  const std::optional<ProofTable::Entry> root = table_.find(canonical_, attacker);
  if (!root) return std::nullopt;
  return std::max(1U, root->attacker_moves() ? root->numbers.proof : root->numbers.disproof);
}

}  // namespace qubic
