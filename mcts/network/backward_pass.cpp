#include "mcts/network/backward_pass.h"

#include <algorithm>

#include "mcts/network/forward_pass.h"

namespace qubic {
namespace {

// A name that starts with d_ is the gradient of the loss with respect to the rest of the name.
template <int Width>
class LineBackwardPass final : public BackwardPass {
 public:
  LineBackwardPass(const Game& game, const Model& model)
      : game_(game),
        forward_(game, model),
        incidence_(forward_.incidence()),
        layout_(forward_.layout()),
        layers_(model.shape.blocks + 1),
        transposes_(model.weights.size()),
        d_line_weights_(model.shape.blocks,
                        typename ForwardPass<Width>::LineWeights(layout_.line_embedding.rows)) {}

  Losses run(std::span<const float> weights, std::span<const Sample> batch,
             std::span<float> gradient) override {
    assert(!batch.empty() && gradient.size() == weights.size());
    forward_.set_weights(weights);
    using Square = Eigen::Matrix<float, Width, Width>;
    for (const Tensor& tensor : layout_.all) {
      if (tensor.role != Tensor::Role::kMap) continue;
      Square::Map(&transposes_[tensor.offset]) = Square::Map(&weights[tensor.offset]).transpose();
    }
    std::ranges::fill(gradient, 0.0F);
    gradient_ = gradient;
    for (auto& [d_gates, d_biases] : d_line_weights_) {
      std::ranges::fill(d_gates, Vector::Zero());
      std::ranges::fill(d_biases, Vector::Zero());
    }

    Losses losses;
    const float share = 1 / static_cast<float>(batch.size());
    for (const Sample& sample : batch) {
      const Features features(game_, sample.position);
      const Evaluation output = forward_.run(
          sample.position, features, [&](std::size_t done) -> Layer& { return layers_[done]; });
      const PerMove<float> priors = softmax(output.logits, game_.legal_moves(sample.position));
      losses.add(sample, priors, output.chances, share);

      for (auto* lines : {&d_lines_, &d_heard_})
        std::fill_n(lines->begin(), incidence_.spare_line() + 1, Vector::Zero());
      for (auto* cells : {&d_line_sums_, &d_cells_})
        std::fill_n(cells->begin(), incidence_.spare_cell() + 1, Vector::Zero());
      through_heads(features, sample, priors, output.chances, share);
      for (std::size_t block = layout_.blocks.size(); block-- > 0;) {
        through_cells(features, layout_.blocks[block], layers_[block], layers_[block + 1]);
        through_lines(features, block, layers_[block], layers_[block + 1]);
      }
      through_embedding(features);
    }
    store_line_weight_gradients();
    return losses;
  }

 private:
  using K = Kernels<Width>;
  using Vector = typename K::Vector;
  using Cells = typename K::Cells;
  using Layer = typename ForwardPass<Width>::Layer;

  float* d_matrix(const Tensor& tensor) { return &gradient_[tensor.offset]; }
  Eigen::Map<Vector> d_row(const Tensor& tensor, int index = 0) {
    return Eigen::Map<Vector>(d_matrix(tensor) + index * Width);
  }

  void store_line_weight_gradients() {
    for (std::size_t index = 0; index < layout_.blocks.size(); ++index) {
      const WeightLayout::Block& block = layout_.blocks[index];
      auto& [d_gates, d_biases] = d_line_weights_[index];
      for (int kind = 0; kind < layout_.line_embedding.rows; ++kind) {
        if (block.is_gated()) d_row(block.line_gate, kind) = d_gates[kind];
        d_row(block.line_bias, block.bias_row(kind)) += d_biases[kind];
      }
    }
  }

  // For output = input * matrix: adds to the matrix's gradient, and returns the input's.
  Vector through_product(const Tensor& matrix, const Vector& input, const Vector& d_output) {
    for (int k = 0; k < Width; ++k) d_row(matrix, k) += input[k] * d_output;
    return K::multiply(d_output, &transposes_[matrix.offset]);
  }

  // The same for every cell. `store` is given each cell and its input's gradient.
  template <typename Input, typename Store>
  void through_products(const Features& features, const Tensor& matrix, Input input,
                        const Cells& d_outputs, Store store) {
    K::add_outer_products(features.cells(), input, d_outputs, d_matrix(matrix));
    K::multiply_each(
        features.cells(), &transposes_[matrix.offset],
        [&](int cell) -> const Vector& { return d_outputs[cell]; }, store);
  }

  QUBIC_KERNEL void through_heads(const Features& features, const Sample& sample,
                                  const PerMove<float>& priors, Chances chances, float share) {
    const Layer& last = layers_.back();
    const auto& [highest, hidden] = forward_.heads();
    const std::array d_odds{chances.win - sample.chances.win, chances.draw - sample.chances.draw,
                            chances.loss() - sample.chances.loss()};
    Vector d_hidden = Vector::Zero();
    for (int i = 0; i < 3; ++i) {
      d_matrix(layout_.value_bias)[i] += share * d_odds[i];
      d_row(layout_.value, i) += share * d_odds[i] * hidden;
      d_hidden += share * d_odds[i] * forward_.row(layout_.value, i);
    }
    d_hidden = K::where_positive(hidden, d_hidden);
    d_row(layout_.hidden_bias) += d_hidden;
    d_mean_ = through_product(layout_.mean_to_hidden, last.mean, d_hidden);

    // The first cell that holds a maximum takes all of its gradient.
    Vector d_highest = through_product(layout_.max_to_hidden, highest, d_hidden);
    for (const auto [cell, kind] : features.cells()) {
      const Vector d_later = K::where_positive(highest - last.cells[cell], d_highest);
      d_cells_[cell] = d_highest - d_later;
      d_highest = d_later;
    }
    const PerMove<float> policy = sample.policy.by_move();
    for (int mark = 0; mark < layout_.policy.rows; ++mark) {
      Vector d_policy = Vector::Zero();
      for (const auto [cell, kind] : features.cells()) {
        const Move move = game_.move_at(cell, mark);
        const float d_logit = share * (priors[move] - policy[move]);
        d_policy += d_logit * last.cells[cell];
        d_cells_[cell] += d_logit * forward_.row(layout_.policy, mark);
      }
      d_row(layout_.policy, mark) += d_policy;
    }
  }

  QUBIC_KERNEL void through_cells(const Features& features, const WeightLayout::Block& block,
                                  const Layer& in, const Layer& out) {
    const Vector d_each = d_mean_ / static_cast<float>(features.cells().size());
    Vector d_shared = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) {
      d_cells_[cell] = K::where_positive(out.cells[cell], d_cells_[cell] + d_each);
      d_shared += d_cells_[cell];
    }
    d_row(block.cell_bias) += d_shared;
    d_mean_ = through_product(block.mean_to_cell, in.mean, d_shared);
    through_products(
        features, block.lines_to_cell,
        [&](int cell) -> const Vector& { return out.line_sums[cell]; }, d_cells_,
        [&](int cell, const Vector& d_sum) { d_line_sums_[cell] = d_sum; });
    if (!game_.rules().gravity) return;

    for (const auto [cell, kind] : features.cells()) d_messages_[cell] = d_cells_[cell];
    for (const bool up : {true, false}) {
      const auto neighbour = [&](int cell) {
        return up ? incidence_.above(cell) : incidence_.below(cell);
      };
      through_products(
          features, up ? block.above_to_cell : block.below_to_cell,
          [&](int cell) -> const Vector& { return in.cells[neighbour(cell)]; }, d_messages_,
          [&](int cell, const Vector& d_neighbour) { d_cells_[neighbour(cell)] += d_neighbour; });
    }
  }

  QUBIC_KERNEL void through_lines(const Features& features, std::size_t index, const Layer& in,
                                  const Layer& out) {
    const WeightLayout::Block& block = layout_.blocks[index];
    const auto& gates = forward_.line_weights(index).gates;
    auto& [d_gates, d_biases] = d_line_weights_[index];
    for (const auto [line, kind] : features.lines()) {
      const Vector d_line = K::where_positive(
          out.lines[line], d_lines_[line] + incidence_.sum_over_line(line, d_line_sums_));
      const Vector heard = incidence_.sum_over_line(line, out.messages);
      d_lines_[line] = d_line;
      d_heard_[line] = d_line * gates[kind];
      d_gates[kind] += d_line * heard;
      d_biases[kind] += d_line;
    }
    for (const auto [cell, kind] : features.cells()) {
      d_messages_[cell] = incidence_.sum_through_cell(cell, d_heard_);
    }
    through_products(
        features, block.cells_to_line, [&](int cell) -> const Vector& { return in.cells[cell]; },
        d_messages_, [&](int cell, const Vector& d_cell) { d_cells_[cell] += d_cell; });
  }

  QUBIC_KERNEL void through_embedding(const Features& features) {
    const Vector d_each = d_mean_ / static_cast<float>(features.cells().size());
    Vector d_board = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) {
      d_line_sums_[cell] = d_cells_[cell] + d_each;
      d_row(layout_.cell_embedding, kind) += d_line_sums_[cell];
      d_board += d_line_sums_[cell];
    }
    for (int input = 0; input < Features::kBoardInputs; ++input)
      d_row(layout_.board_embedding, input) += features.board()[input] * d_board;
    for (const auto [line, kind] : features.lines()) {
      d_row(layout_.line_embedding, kind) +=
          d_lines_[line] + incidence_.sum_over_line(line, d_line_sums_);
    }
  }

  const Game& game_;
  ForwardPass<Width> forward_;
  const Incidence<Width>& incidence_;
  const WeightLayout& layout_;
  std::vector<Layer> layers_;
  std::vector<float, Eigen::aligned_allocator<float>>
      transposes_;  // Of the square matrices, in their places.
  std::span<float> gradient_;

  std::vector<typename ForwardPass<Width>::LineWeights> d_line_weights_;
  alignas(64) typename K::Lines d_lines_;
  alignas(64) typename K::Lines d_heard_;  // Stays zero for dead lines.
  alignas(64) Cells d_cells_;
  alignas(64) Cells d_line_sums_;  // Stays zero for occupied cells.
  alignas(64) Cells d_messages_;
  Vector d_mean_;
};

}  // namespace

std::unique_ptr<BackwardPass> make_backward_pass(const Game& game, const Model& model) {
  return make_for_width<BackwardPass, LineBackwardPass>(game, model);
}

}  // namespace qubic
