#include "train/data/mixed_batch.h"

#include <algorithm>

namespace qubic {

MixedBatch::MixedBatch(std::vector<const ReplayWindow*> windows, int size)
    : windows_(std::move(windows)), samples_(size) {
  for (const ReplayWindow* const window : windows_) in_all_windows_ += window->size();
}

// Samples come a chunk at a time from one game, since the learner makes a pass for each game.
std::span<const std::span<const Sample>> MixedBatch::draw(Rng& rng) {
  std::vector<std::size_t> counts(windows_.size());
  for (std::size_t drawn = 0; drawn < samples_.size(); drawn += Learner::kLeastChunk)
    counts[draw_window(rng)] += std::min(Learner::kLeastChunk, samples_.size() - drawn);
  parts_.clear();
  std::span<Sample> rest = samples_;
  for (std::size_t window = 0; window < windows_.size(); ++window) {
    const std::span<Sample> part = rest.first(counts[window]);
    for (Sample& sample : part) sample = windows_[window]->draw(rng);
    parts_.emplace_back(part);
    rest = rest.subspan(part.size());
  }
  return parts_;
}

std::size_t MixedBatch::draw_window(Rng& rng) const {
  if (windows_.size() == 1) return 0;
  std::size_t window = 0;
  for (std::size_t index = rng.below(in_all_windows_); index >= windows_[window]->size(); ++window)
    index -= windows_[window]->size();
  return window;
}

}  // namespace qubic
