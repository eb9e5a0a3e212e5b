#include "train/learner/learner.h"

#include <algorithm>
#include <utility>

#include "train/learner/optimiser.h"

namespace qubic {

Learner::Learner(const Game& game, Checkpoint checkpoint, const LearnerConfig& config, int threads,
                 const ReferenceNetwork* on_device)
    : state_(std::move(checkpoint)),
      weight_decay_(config.weight_decay),
      uses_muon_(config.optimiser == "muon"),
      on_device_(on_device),
      tensors_(state_.model.layout().all) {
  std::ranges::stable_sort(tensors_, {}, &Tensor::is_stepped_by_muon);
  for (int thread = 0; thread < threads; ++thread)
    workers_.push_back({make_backward_pass(game, state_.model), state_.steps});
}

Losses Learner::step(std::span<const Sample> batch, double learning_rate, Helpers& helpers) {
  find_gradients(batch, helpers);
  ++state_.steps;
  helpers.share(static_cast<int>(tensors_.size()), [&](int index, int /*thread*/) {
    const Tensor& tensor = tensors_[index];
    const auto part_of = [&](Chunk& chunk) {
      return std::span(chunk.gradient).subspan(tensor.offset, tensor.size());
    };
    const std::span<float> sum = part_of(chunks_[0]);
    for (Chunk& chunk : std::span(chunks_).subspan(1))
      std::ranges::transform(sum, part_of(chunk), sum.begin(), std::plus());
    OptimiserStep{learning_rate, weight_decay_, uses_muon_}.apply(state_, tensor, sum);
  });

  Losses losses;
  for (const Chunk& chunk : chunks_) {
    losses.policy += chunk.losses.policy;
    losses.value += chunk.losses.value;
  }
  return losses;
}

void Learner::find_gradients(std::span<const Sample> batch, Helpers& helpers) {
  constexpr std::size_t kLeastChunk = 16;
  constexpr std::size_t kMostChunks = 64;
  const std::vector<float>& weights = state_.model.weights;
  const std::size_t count =
      on_device_ != nullptr ? 1
                            : std::clamp<std::size_t>(batch.size() / kLeastChunk, 1, kMostChunks);
  chunks_.resize(count);
  for (Chunk& chunk : chunks_) chunk.gradient.resize(weights.size());
  if (on_device_ != nullptr) {
    chunks_[0].losses = on_device_->gradient(weights, batch, chunks_[0].gradient);
    return;
  }
  helpers.share(static_cast<int>(count), [&](int index, int thread) {
    auto& [pass, steps] = workers_[thread];
    if (std::exchange(steps, state_.steps) != state_.steps) pass->set_weights(weights);
    const auto start = [&](std::size_t chunk) {
      return batch.begin() + chunk * batch.size() / count;
    };
    chunks_[index].losses =
        pass->run({start(index), start(index + 1)}, 1 / static_cast<float>(batch.size()),
                  chunks_[index].gradient);
  });
}

}  // namespace qubic
