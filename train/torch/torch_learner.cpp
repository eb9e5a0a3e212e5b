#include "train/torch/torch_learner.h"

#include <ATen/Parallel.h>
#include <torch/cuda.h>

#include "mcts/network/backward_pass.h"
#include "support/core/error.h"
#include "train/torch/optimiser.h"
#include "train/torch/tensors.h"
#include "train/torch/torch_network.h"

namespace qubic {

struct TorchLearner::State {
  State(const Game& rules, const Checkpoint& checkpoint, const LearnerConfig& config)
      : game(rules),
        device(config.device),
        network(rules, checkpoint.model, device),
        backward_pass(make_backward_pass(rules, checkpoint.model)),
        model(checkpoint.model),
        weights(tensor_of(model.weights, device).requires_grad_()),
        optimiser(checkpoint, config.weight_decay, device) {}

  // The policy's loss and the value's.
  std::pair<at::Tensor, at::Tensor> losses(const TorchNetwork::Output& output,
                                           std::span<const Sample> batch) const {
    std::vector<float> policies;
    std::vector<float> illegal;
    std::vector<float> chances;
    for (const Sample& sample : batch) {
      const PerMove<float> policy = sample.policy.by_move();
      policies.insert(policies.end(), policy.values.begin(),
                      policy.values.begin() + game.move_count());
      const MoveSet legal = game.legal_moves(sample.position);
      for (int move = 0; move < game.move_count(); ++move)
        illegal.push_back(legal.contains(Move(move)) ? 0 : 1);
      chances.insert(chances.end(),
                     {sample.chances.win, sample.chances.draw, sample.chances.loss()});
    }
    const auto cross_entropy = [&](const std::vector<float>& targets, const at::Tensor& logits) {
      return -(tensor_of(targets, device).view_as(logits) * logits.log_softmax(1)).sum(1).mean();
    };
    constexpr double kImpossible = -1e9;
    const at::Tensor mask = tensor_of(illegal, device).view_as(output.move_logits) > 0;
    return {cross_entropy(policies, output.move_logits.masked_fill(mask, kImpossible)),
            cross_entropy(chances, output.value_logits)};
  }

  std::pair<at::Tensor, Losses> gradient_by_libtorch(std::span<const Sample> batch) const {
    std::vector<Position> positions;
    for (const Sample& sample : batch) positions.push_back(sample.position);
    const auto [policy_loss, value_loss] = losses(network.forward(weights, positions), batch);
    weights.mutable_grad().reset();
    (policy_loss + value_loss).backward();
    return {weights.grad(), {policy_loss.item<double>(), value_loss.item<double>()}};
  }

  std::pair<at::Tensor, Losses> gradient_by_eigen(std::span<const Sample> batch) const {
    const at::Tensor gradient = at::empty_like(weights);
    const auto size = static_cast<std::size_t>(weights.numel());
    return {gradient, backward_pass->run({weights.data_ptr<float>(), size}, batch,
                                         {gradient.data_ptr<float>(), size})};
  }

  const Game& game;
  at::Device device;
  TorchNetwork network;
  std::unique_ptr<BackwardPass> backward_pass;
  Model model;
  at::Tensor weights;
  Optimiser optimiser;
};

void TorchLearner::check_device(const std::string& device) {
  if (device == "cpu" || torch::cuda::is_available()) return;
  throw InputError(
      "cannot train on cuda: {}",
      at::detail::getCUDAHooks().hasCUDART()
          ? "LibTorch finds no usable GPU or driver"
          : "this LibTorch was built without CUDA; docs/training.md says how to use another");
}

TorchLearner::TorchLearner(const Game& game, const Checkpoint& checkpoint,
                           const LearnerConfig& config) {
  at::set_num_threads(1);
  state_ = std::make_unique<State>(game, checkpoint, config);
}

TorchLearner::~TorchLearner() = default;

std::unique_ptr<Learner> TorchLearner::make(const Game& game, const Checkpoint& checkpoint,
                                            const LearnerConfig& config) {
  return std::make_unique<TorchLearner>(game, checkpoint, config);
}

Losses TorchLearner::step(std::span<const Sample> batch, double learning_rate) {
  const auto [gradient, losses] = state_->device.is_cpu() ? state_->gradient_by_eigen(batch)
                                                          : state_->gradient_by_libtorch(batch);
  state_->optimiser.step(state_->weights, gradient, learning_rate);
  return losses;
}

void TorchLearner::descend(const std::vector<float>& gradient, double learning_rate) {
  state_->optimiser.step(state_->weights, tensor_of(gradient, state_->device), learning_rate);
}

std::vector<float> TorchLearner::reference_gradient(std::span<const Sample> batch) const {
  return values_of(state_->gradient_by_libtorch(batch).first);
}

Checkpoint TorchLearner::checkpoint() const {
  Checkpoint checkpoint{state_->model};
  state_->optimiser.save_to(checkpoint);
  checkpoint.model.weights = values_of(state_->weights);
  return checkpoint;
}

std::vector<Evaluation> TorchLearner::evaluate(std::span<const Position> positions) const {
  const at::NoGradGuard no_gradients;
  const TorchNetwork::Output output = state_->network.forward(state_->weights, positions);
  const std::vector<float> logits = values_of(output.move_logits);
  const std::vector<float> chances = values_of(output.value_logits.softmax(1));
  std::vector<Evaluation> evaluations(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const std::size_t moves = state_->game.move_count();
    std::copy_n(&logits[i * moves], moves, evaluations[i].logits.values.begin());
    evaluations[i].chances = {chances[3 * i], chances[3 * i + 1]};
  }
  return evaluations;
}

PerMove<float> TorchLearner::logit_gradient(const Sample& sample) const {
  TorchNetwork::Output output =
      state_->network.forward(state_->weights.detach(), {&sample.position, 1});
  output.move_logits = output.move_logits.clone().requires_grad_();
  state_->losses(output, {&sample, 1}).first.backward();
  PerMove<float> gradient;
  std::ranges::copy(values_of(output.move_logits.grad()), gradient.values.begin());
  return gradient;
}

}  // namespace qubic
