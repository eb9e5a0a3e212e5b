#include "train/torch/torch_reference.h"

#include <ATen/Parallel.h>
#include <c10/core/InferenceMode.h>
#include <torch/cuda.h>

#include "support/core/error.h"
#include "train/gradient/orthogonalise.h"
#include "train/torch/tensors.h"
#include "train/torch/torch_network.h"

namespace qubic {
namespace {

constexpr double kImpossible = -1e9;

class TorchReference final : public ReferenceNetwork {
 public:
  TorchReference(const Game& game, const Model& model, const std::string& device)
      : game_(game),
        shape_(model.shape),
        device_(device),
        network_(game, model, device_),
        own_weights_(tensor_of(model.weights, device_)) {}

  void evaluate(std::span<const Position> positions, std::span<Evaluation> evaluations) override {
    evaluate_with(own_weights_, positions, evaluations);
  }

  std::vector<Evaluation> evaluate(const std::vector<float>& weights,
                                   std::span<const Position> positions) const override {
    std::vector<Evaluation> evaluations(positions.size());
    evaluate_with(tensor_of(weights, device_), positions, evaluations);
    return evaluations;
  }

  void orthogonalise(std::span<float> entries) const override {
    using namespace newton_schulz;
    at::init_num_threads();
    at::Tensor matrix = at::from_blob(entries.data(), {shape_.width, shape_.width}).to(device_);
    matrix = matrix / (matrix.norm() + kLeastNorm);
    for (int round = 0; round < kRounds; ++round) {
      const at::Tensor gram = matrix.t().mm(matrix);
      matrix = matrix.addmm(matrix, gram.addmm(gram, gram, kCubic, kQuintic), kLinear);
    }
    std::ranges::copy(values_of(matrix), entries.begin());
  }

  Losses gradient(const std::vector<float>& weights, std::span<const Sample> batch,
                  std::span<float> gradient) const override {
    std::vector<Position> positions;
    for (const Sample& sample : batch) positions.push_back(sample.position);
    const at::Tensor leaf = tensor_of(weights, device_).requires_grad_();
    const TorchNetwork::Output output = network_.forward(leaf, positions);
    const auto [policy_loss, value_loss] = losses(output, batch);
    at::Tensor loss = policy_loss + value_loss;
    if (output.hindsight_logits.defined()) {
      for (const Question question : kQuestions)
        loss = loss + hindsight_loss(output.hindsight_logits, batch, question);
    }
    loss.backward();
    std::ranges::copy(values_of(leaf.grad()), gradient.begin());
    return {policy_loss.item<double>(), value_loss.item<double>()};
  }

 private:
  void evaluate_with(const at::Tensor& weights, std::span<const Position> positions,
                     std::span<Evaluation> evaluations) const {
    at::init_num_threads();  // Or MKL would take every core, on a thread that is new to it.
    const c10::InferenceMode no_gradients;
    const TorchNetwork::Output output = network_.forward(weights, positions);
    const std::vector<float> logits = values_of(output.move_logits);
    const std::vector<float> chances = values_of(output.value_logits.softmax(1));
    const auto is_finite = [](float value) { return std::isfinite(value); };
    if (!std::ranges::all_of(logits, is_finite) || !std::ranges::all_of(chances, is_finite))
      throw UnusableWeights::by_their_output();
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const std::size_t moves = game_.move_count();
      std::copy_n(&logits[i * moves], moves, evaluations[i].logits.values.begin());
      evaluations[i].chances = {chances[3 * i], chances[3 * i + 1]};
    }
  }

  // The policy's loss and the value's.
  std::pair<at::Tensor, at::Tensor> losses(const TorchNetwork::Output& output,
                                           std::span<const Sample> batch) const {
    std::vector<float> policies;
    std::vector<float> illegal;
    std::vector<float> chances;
    for (const Sample& sample : batch) {
      const PerMove<float> policy = sample.policy.by_move();
      policies.insert(policies.end(), policy.values.begin(),
                      policy.values.begin() + game_.move_count());
      const MoveSet legal = game_.legal_moves(sample.position);
      for (int move = 0; move < game_.move_count(); ++move)
        illegal.push_back(legal.contains(Move(move)) ? 0 : 1);
      for (const float chance : {sample.chances.win, sample.chances.draw, sample.chances.loss()})
        chances.push_back(sample.value_weight * chance);
    }
    const auto cross_entropy = [&](const std::vector<float>& targets, const at::Tensor& logits) {
      return -(tensor_of(targets, device_).view_as(logits) * logits.log_softmax(1)).sum(1).mean();
    };
    const at::Tensor mask = tensor_of(illegal, device_).view_as(output.move_logits) > 0;
    return {cross_entropy(policies, output.move_logits.masked_fill(mask, kImpossible)),
            cross_entropy(chances, output.value_logits)};
  }

  at::Tensor hindsight_loss(const at::Tensor& all_logits, std::span<const Sample> batch,
                            Question question) const {
    const std::size_t cells = game_.board().cell_count();
    std::vector<float> targets(batch.size() * cells);
    std::vector<float> weights(targets.size());  // Zero for what is not asked.
    Features features(game_, shape_);
    for (std::size_t row = 0; row < batch.size(); ++row) {
      const Sample& sample = batch[row];
      if (!sample.hindsight) continue;
      const auto listed = features.describe(sample.position).cells();
      const Answers answers(game_, sample.position, *sample.hindsight, listed, question);
      for (std::size_t rank = 0; rank < listed.size(); ++rank) {
        targets[row * cells + listed[rank].index] = answers.targets[rank];
        weights[row * cells + listed[rank].index] = answers.weights[rank];
      }
    }
    const at::Tensor logits = all_logits.select(2, static_cast<std::int64_t>(question)).t() +
                              Answers::offset_of(question);
    const at::Tensor target = tensor_of(targets, device_).view(logits.sizes());
    const at::Tensor weight = tensor_of(weights, device_).view(logits.sizes());
    const at::Tensor entropies =
        question == Question::kIsTheReply
            ? -target * logits.masked_fill(weight == 0, kImpossible).log_softmax(1)
            : at::softplus(logits) - target * logits;
    return (weight * entropies).sum(1).mean();
  }

  const Game& game_;
  NetworkShape shape_;
  at::Device device_;
  TorchNetwork network_;
  at::Tensor own_weights_;
};

}  // namespace

void check_torch_device(const std::string& device) {
  if (device == "cpu" || torch::cuda::is_available()) return;
  throw InputError(
      "cannot train on cuda: {}",
      at::detail::getCUDAHooks().hasCUDART()
          ? "LibTorch finds no usable GPU or driver"
          : "this LibTorch was built without CUDA; docs/training.md says how to use another");
}

std::unique_ptr<ReferenceNetwork> make_torch_reference(const Game& game, const Model& model,
                                                       const std::string& device) {
  at::set_num_threads(1);
  at::globalContext().setAllowTF32CuBLAS(false);  // Its rounding would fail the export check.
  return std::make_unique<TorchReference>(game, model, device);
}

}  // namespace qubic
