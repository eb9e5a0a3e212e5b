#include "train/learner/learner.h"

#include <algorithm>
#include <utility>

#include "train/learner/optimiser.h"

namespace qubic {

Learner::Learner(std::vector<LearnedGame> games, Checkpoint checkpoint, const LearnerConfig& config,
                 int threads)
    : games_(std::move(games)),
      state_(std::move(checkpoint)),
      weight_decay_(config.weight_decay),
      uses_muon_(config.optimiser == "muon"),
      tensors_(state_.model.layout().all),
      workers_(threads) {
  std::ranges::stable_sort(tensors_, {}, &Tensor::is_stepped_by_muon);
  for (const LearnedGame& learned : games_) {
    if (learned.on_device != nullptr) continue;
    const Model model = state_.model.transferred_to(learned.game.rules());
    for (std::vector<Worker>& of_thread : workers_)
      of_thread.push_back({make_backward_pass(learned.game, model), state_.steps});
  }
}

std::vector<Losses> Learner::step(std::span<const std::span<const Sample>> parts,
                                  double learning_rate, Helpers& helpers) {
  cut_into_chunks(parts);
  const auto find = [&](int index, int thread) { find_gradient(index, thread); };
  if (games_[0].on_device == nullptr) {
    helpers.share(static_cast<int>(chunks_.size()), find);
  } else {
    for (int index = 0; index < std::ssize(chunks_); ++index) find(index, 0);
  }

  ++state_.steps;
  helpers.share(static_cast<int>(tensors_.size()), [&](int index, int /*thread*/) {
    const Tensor& tensor = tensors_[index];
    const auto part_of = [&](std::size_t chunk) {
      return std::span(gradients_[chunk]).subspan(tensor.offset, tensor.size());
    };
    const std::span<float> sum = part_of(0);
    for (std::size_t chunk = 1; chunk < chunks_.size(); ++chunk)
      std::ranges::transform(sum, part_of(chunk), sum.begin(), std::plus());
    OptimiserStep{learning_rate, weight_decay_, uses_muon_, games_[0].on_device}.apply(state_,
                                                                                       tensor, sum);
  });

  std::vector<Losses> losses(parts.size());
  for (const Chunk& chunk : chunks_) {
    losses[chunk.game].policy += chunk.losses.policy;
    losses[chunk.game].value += chunk.losses.value;
  }
  return losses;
}

Losses Learner::step(std::span<const Sample> batch, double learning_rate, Helpers& helpers) {
  return step({&batch, 1}, learning_rate, helpers)[0];
}

void Learner::cut_into_chunks(std::span<const std::span<const Sample>> parts) {
  constexpr std::size_t kMostChunks = 64;
  batch_size_ = 0;
  for (const auto& part : parts) batch_size_ += part.size();
  const std::size_t in_all =
      games_[0].on_device != nullptr ? 1 : std::min(batch_size_ / kLeastChunk, kMostChunks);
  chunks_.clear();
  for (std::size_t game = 0; game < parts.size(); ++game) {
    const std::span<const Sample> part = parts[game];
    if (part.empty()) continue;
    const std::size_t count = std::max<std::size_t>(in_all * part.size() / batch_size_, 1);
    const auto start = [&](std::size_t chunk) {
      return part.begin() + static_cast<std::ptrdiff_t>(chunk * part.size() / count);
    };
    for (std::size_t chunk = 0; chunk < count; ++chunk)
      chunks_.push_back({game, {start(chunk), start(chunk + 1)}});
  }
  while (gradients_.size() < chunks_.size()) gradients_.emplace_back(state_.model.weights.size());
}

void Learner::find_gradient(std::size_t index, int thread) {
  auto& [game, samples, losses] = chunks_[index];
  std::vector<float>& gradient = gradients_[index];
  const std::vector<float>& weights = state_.model.weights;
  if (const ReferenceNetwork* const on_device = games_[game].on_device) {
    const float share = static_cast<float>(samples.size()) / static_cast<float>(batch_size_);
    const Losses mean = on_device->gradient(weights, samples, gradient);
    for (float& slope : gradient) slope *= share;
    losses = {share * mean.policy, share * mean.value};
    return;
  }
  auto& [pass, steps] = workers_[thread][game];
  if (std::exchange(steps, state_.steps) != state_.steps) pass->set_weights(weights);
  losses = pass->run(samples, 1 / static_cast<float>(batch_size_), gradient);
}

}  // namespace qubic
