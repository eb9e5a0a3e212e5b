#include "python/native/networks.h"

#include "python/native/arrays.h"

namespace qubic {
namespace {

PackedTensors tensors_in(const py::object& packed) {
  auto [index, bytes, count] = packed.cast<std::tuple<std::string, std::string, std::int64_t>>();
  return {std::move(index), std::move(bytes), count};
}

// A qubic._learner.Learner.
class PythonNetwork final : public CustomNetwork {
 public:
  PythonNetwork(Call& call, const py::object& open, const TrainingConfig& config)
      : call_(call), game_(std::make_shared<Game>(config.game)) {
    call_.in_python([&] {
      learner_ = hold(call_python(open, config.network_name, game_, config.seed,
                                  config.training.weight_decay, config.training.optimiser));
    });
  }

  PackedTensors weights() override {
    std::optional<PackedTensors> weights;
    call_.in_python([&] {
      if (ask("is_finite").cast<bool>()) weights = tensors_in(ask("weights"));
    });
    if (!weights) throw UnusableWeights("the network's weights hold NaN or infinity");
    return *std::move(weights);
  }

  PackedTensors optimiser_state() override {
    PackedTensors state;
    call_.in_python([&] { state = tensors_in(ask("optimiser_state")); });
    return state;
  }

  void restore(const PackedTensors& weights, const PackedTensors& optimiser_state) override {
    call_.in_python([&] { ask("restore", tuple_of(weights), tuple_of(optimiser_state)); });
  }

  Losses learn(std::span<const Sample> batch, double learning_rate, std::uint64_t seed) override {
    Losses losses;
    call_.in_python([&] {
      py::dict arrays = arrays_of(*game_, batch);
      py::array_t<float> weights(std::ssize(batch));
      std::ranges::transform(batch, weights.mutable_data(), &Sample::value_weight);
      arrays["value_weight"] = weights;
      std::tie(losses.policy, losses.value) =
          ask("learn", arrays, learning_rate, seed).cast<std::pair<double, double>>();
    });
    return losses;
  }

  std::unique_ptr<BatchEvaluator> evaluator(const PackedTensors& weights) override {
    HeldObject function;
    call_.in_python([&] { function = hold(ask("evaluator", tuple_of(weights))); });
    return std::make_unique<PythonEvaluator>(call_, *game_, function);
  }

 private:
  template <typename... Arguments>
  py::object ask(const char* method, const Arguments&... arguments) const {
    return call_python(learner_->attr(method), arguments...);
  }

  Call& call_;
  SharedGame game_;
  HeldObject learner_;
};

}  // namespace

void PythonEvaluator::evaluate(std::span<const Position> positions,
                               std::span<Evaluation> evaluations) {
  call_.in_python([&] {
    const auto [logits, chances] =
        call_python(*function_, planes_of(game_, positions), legal_moves_of(game_, positions))
            .cast<std::pair<Floats, Floats>>();
    with_origin("the evaluator", [&] { read_evaluations(game_, logits, chances, evaluations); });
  });
}

CustomNetworkFactory custom_networks(Call& call, HeldObject open) {
  return [&call, open = std::move(open)](const TrainingConfig& config) {
    return std::make_unique<PythonNetwork>(call, *open, config);
  };
}

py::tuple tuple_of(const PackedTensors& tensors) {
  return py::make_tuple(py::bytes(tensors.index), py::bytes(tensors.bytes), tensors.count);
}

}  // namespace qubic
