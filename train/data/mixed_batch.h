#pragma once

#include <span>
#include <vector>

#include "train/data/replay_window.h"

namespace qubic {

// A batch from the windows of all a run's games. Every sample is as likely as any other, so a game
// with few positions is not learned by heart.
class MixedBatch {
 public:
  MixedBatch(std::vector<const ReplayWindow*> windows, int size);

  bool has_nothing_to_draw() const { return in_all_windows_ == 0; }

  // A part for each window, valid until the next draw.
  std::span<const std::span<const Sample>> draw(Rng& rng);

 private:
  std::size_t draw_window(Rng& rng) const;

  std::vector<const ReplayWindow*> windows_;
  std::size_t in_all_windows_ = 0;
  std::vector<Sample> samples_;
  std::vector<std::span<const Sample>> parts_;
};

}  // namespace qubic
