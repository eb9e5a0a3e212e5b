#include "train/data/replay_window.h"

#include <algorithm>
#include <ranges>

#include "engine/rules/history.h"

namespace qubic {
namespace {

bool is_lost(const Sample& sample) { return sample.chances.loss() > 0.5F; }

}  // namespace

std::vector<Sample> samples_of(const Game& game, const SelfPlayGame& played,
                               double outcome_weight) {
  History history(game);
  for (const auto& turn : played.turns) history.play(turn.move);
  const Outcome first = played.first_player_outcome;
  Chances later = Chances::certain(history.position().mover() == Player::kFirst ? first : -first);
  Hindsight hindsight{history.position()};

  std::vector<Sample> samples;
  for (const auto& [move, target] : std::views::reverse(played.turns)) {
    history.undo();
    later = later.for_opponent();
    if (target) {
      later =
          target->chances.towards(later, target->proved ? 0 : static_cast<float>(outcome_weight));
      samples.push_back({history.position(), target->policy, later, 1, hindsight});
    }
    hindsight.reply = target ? target->policy : Policy(move);
  }
  return samples;
}

void ReplayWindow::add(const Shard& shard) {
  constexpr std::size_t kHeldOutEvery = 20;
  while (!slices_.empty() && slices_.front().iteration <= shard.iteration - config_.window) {
    size_ -= slices_.front().training.size();
    slices_.pop_front();
  }
  Slice& slice = slices_.emplace_back();
  slice.iteration = shard.iteration;
  slice.training.reserve(shard.positions());
  for (std::size_t number = 0; number < shard.games.size(); ++number) {
    const std::vector<Sample> samples =
        samples_of(game_, shard.games[number], config_.outcome_weight);
    std::vector<Sample>& part = number % kHeldOutEvery == 1 ? slice.held_out : slice.training;
    std::ranges::copy_if(samples, std::back_inserter(part),
                         [&](const Sample& sample) { return !excludes(sample.position); });
  }
  const auto share = static_cast<float>(config_.lost_share);
  for (Sample& sample : slice.training) {
    sample.value_weight = (1 + share) / 2 / (is_lost(sample) ? share : 1);
    if (!config_.hindsight) sample.hindsight.reset();
  }
  size_ += slice.training.size();
}

const Sample& ReplayWindow::draw(Rng& rng) const {
  while (true) {
    std::size_t index = rng.below(size_);
    auto slice = slices_.begin();
    for (; index >= slice->training.size(); ++slice) index -= slice->training.size();
    const Sample& sample = slice->training[index];
    if (config_.lost_share == 1 || !is_lost(sample) || rng.chance(config_.lost_share))
      return sample;
  }
}

std::vector<Sample> ReplayWindow::held_out(std::size_t count) const {
  std::vector<Sample> samples;
  for (const Slice& slice : std::views::reverse(slices_)) {
    for (const Sample& sample : slice.held_out) {
      if (samples.size() == count) return samples;
      samples.push_back(sample);
    }
  }
  return samples;
}

}  // namespace qubic
