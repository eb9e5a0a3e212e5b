#include "train/gradient/backward_pass.h"

#include <algorithm>

#include "mcts/network/forward_pass.h"

namespace qubic {
namespace {

// A name that starts with d_ is the gradient of the loss with respect to the rest of the name.
template <typename Vector>
class LineBackwardPass final : public BackwardPass {
 public:
  LineBackwardPass(const Game& game, const Model& model)
      : game_(game),
        features_(game, model.shape, sizeof(Vector)),
        forward_(game, model),
        layout_(forward_.layout()),
        layers_(model.shape.blocks + 1),
        weights_(forward_.weights()),
        transposes_(layout_),
        d_weights_(layout_),
        d_line_weights_(model.shape.blocks, LineWeights(layout_.line_embedding.rows)) {
    set_weights(model.weights);
  }

  void set_weights(std::span<const float> weights) override {
    forward_.set_weights(weights);
    for (const Tensor& tensor : layout_.all) {
      if (tensor.role == Tensor::Role::kMap) K::transpose(weights_[tensor], transposes_[tensor]);
    }
  }

  Losses run(std::span<const Sample> samples, float share, std::span<float> gradient) override {
    assert(std::ssize(gradient) == layout_.size);
    std::ranges::fill(d_weights_.flat(), 0.0F);
    for (auto& [d_gates, d_biases] : d_line_weights_) {
      std::ranges::fill(d_gates, Vector{});
      std::ranges::fill(d_biases, Vector{});
    }

    Losses losses;
    for (const Sample& sample : samples) {
      const Features& features = features_.describe(sample.position);
      const Evaluation output =
          forward_.run(features, [&](std::size_t done) -> Layer& { return layers_[done]; });
      const PerMove<float> priors = softmax(output.logits, game_.legal_moves(sample.position));
      losses.add(sample, priors, output.chances, share);
      run_kernel<Vector>([&] { through_heads(features, sample, priors, output.chances, share); });
      if (sample.hindsight && layout_.hindsight.rows > 0)
        run_kernel<Vector>([&] { through_hindsight(features, sample, share); });
      std::fill_n(d_lines_.begin(), features.lines().size(), Vector{});
      for (std::size_t block = layout_.blocks.size(); block-- > 0;) {
        const Layer& in = layers_[block];
        const Layer& out = layers_[block + 1];
        run_kernel<Vector>([&] { through_cells(features, layout_.blocks[block], in, out); });
        run_kernel<Vector>([&] { through_lines(features, block, in, out); });
      }
      run_kernel<Vector>([&] { through_embedding(features); });
    }
    store_line_weight_gradients();
    std::ranges::copy(d_weights_.flat(), gradient.begin());
    return losses;
  }

 private:
  using K = Kernels<Vector>;
  using Forward = ForwardPass<Vector>;
  using Cells = typename Forward::Cells;
  using Layer = typename Forward::Layer;
  using LineWeights = typename Forward::LineWeights;

  Vector& d_row(const Tensor& tensor, int index = 0) { return d_weights_[tensor][index]; }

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
    Vector* const d_matrix = d_weights_[matrix];
    for (int k = 0; k < K::kWidth; ++k) d_matrix[k] += d_output * input[k];
    return K::multiply(d_output, transposes_[matrix]);
  }

  // The same for many inputs, whose gradients are stored, with any addends.
  void through_products(const Tensor& matrix, typename K::Rows inputs, const Vector* d_outputs,
                        Vector* d_inputs, const Vector* addends = nullptr) {
    K::add_outer_products(inputs, d_outputs, d_weights_[matrix]);
    K::multiply({d_outputs, inputs.size()}, transposes_[matrix], d_inputs, addends);
  }

  void through_heads(const Features& features, const Sample& sample, const PerMove<float>& priors,
                     Chances chances, float share) {
    const Layer& last = layers_.back();
    const auto& [highest, hidden] = forward_.heads();
    const std::array d_odds{chances.win - sample.chances.win, chances.draw - sample.chances.draw,
                            chances.loss() - sample.chances.loss()};
    Vector d_hidden{};
    for (int i = 0; i < 3; ++i) {
      const float d_odd = share * sample.value_weight * d_odds[i];
      d_row(layout_.value_bias).data()[i] += d_odd;
      d_row(layout_.value, i) += hidden * d_odd;
      d_hidden += weights_[layout_.value][i] * d_odd;
    }
    d_hidden = d_hidden.where_positive(hidden);
    d_row(layout_.hidden_bias) += d_hidden;
    d_mean_ = through_product(layout_.mean_to_hidden, last.mean, d_hidden);

    // The first cell that holds a maximum takes all of its gradient.
    Vector d_highest = through_product(layout_.max_to_hidden, highest, d_hidden);
    for (std::size_t cell = 0; cell < features.cells().size(); ++cell) {
      const Vector d_later = d_highest.where_positive(highest - last.cells[cell]);
      d_cells_[cell] = d_highest - d_later;
      d_highest = d_later;
    }
    const PerMove<float> policy = sample.policy.by_move();
    for (int mark = 0; mark < game_.marks_to_choose_from(); ++mark) {
      Vector d_policy{};
      for (std::size_t cell = 0; cell < features.cells().size(); ++cell) {
        const Move move = game_.move_at(features.cells()[cell].index, mark);
        const float d_logit = share * (priors[move] - policy[move]);
        d_policy += last.cells[cell] * d_logit;
        d_cells_[cell] += weights_[layout_.policy][mark] * d_logit;
      }
      d_row(layout_.policy, mark) += d_policy;
    }
  }

  void through_hindsight(const Features& features, const Sample& sample, float share) {
    const typename K::Rows cells = Forward::in_use(layers_.back().cells, features);
    std::array<float, kMaxCells> slopes;
    for (const Question question : kQuestions) {
      const int row = static_cast<int>(question);
      const Vector head = weights_[layout_.hindsight][row];
      for (std::size_t cell = 0; cell < cells.size(); ++cell)
        slopes[cell] = (cells[cell] * head).sum();
      turn_into_slopes({slopes.data(), cells.size()},
                       {game_, sample.position, *sample.hindsight, features.cells(), question},
                       question);
      Vector d_head{};
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        d_head += cells[cell] * (share * slopes[cell]);
        d_cells_[cell] += head * (share * slopes[cell]);
      }
      d_row(layout_.hindsight, row) += d_head;
    }
  }

  Vector d_each_cell(const Features& features) const {
    return d_mean_ * (1 / static_cast<float>(features.cells().size()));
  }

  void through_cells(const Features& features, const WeightLayout::Block& block, const Layer& in,
                     const Layer& out) {
    const Vector d_each = d_each_cell(features);
    Vector d_shared{};
    for (std::size_t cell = 0; cell < features.cells().size(); ++cell) {
      d_cells_[cell] = (d_cells_[cell] + d_each).where_positive(out.cells[cell]);
      d_shared += d_cells_[cell];
    }
    d_row(block.cell_bias) += d_shared;
    d_mean_ = through_product(block.mean_to_cell, in.mean, d_shared);
    through_products(block.lines_to_cell, Forward::in_use(out.line_sums, features), d_cells_.data(),
                     d_line_sums_.data());
    if (!features.supports().empty()) through_neighbours(features, block, in);
  }

  void through_neighbours(const Features& features, const WeightLayout::Block& block,
                          const Layer& in) {
    const std::span<const Features::Rank> supports = features.supports();
    Vector* const d_stacked = &d_cells_[features.playable_count()];
    Forward::supports_of(d_cells_, features, d_from_above_);
    through_products(block.below_to_cell, Forward::supports_of(in.cells, features, below_),
                     d_stacked, d_below_.data());
    through_products(block.above_to_cell,
                     Forward::in_use(in.cells, features).subspan(features.playable_count()),
                     d_from_above_.data(), d_stacked, d_stacked);
    for (std::size_t i = 0; i < supports.size(); ++i) d_cells_[supports[i]] += d_below_[i];
  }

  void through_lines(const Features& features, std::size_t index, const Layer& in,
                     const Layer& out) {
    auto& [d_gates, d_biases] = d_line_weights_[index];
    std::fill_n(d_messages_.begin(), features.cells().size(), Vector{});
    for (const Features::LineRun run : features.line_runs()) {
      const Vector gate = forward_.line_weights(index).gates[run.kind];
      Vector d_gate{};
      Vector d_bias{};
      features.for_each_line(run, [&](std::size_t line, auto members) {
        const Vector d_line =
            (d_lines_[line] + sum_over(members, d_line_sums_)).where_positive(out.lines[line]);
        d_lines_[line] = d_line;
        d_gate += d_line * sum_over(members, out.messages);
        d_bias += d_line;
        add_to_each(members, d_messages_, d_line * gate);
      });
      d_gates[run.kind] += d_gate;
      d_biases[run.kind] += d_bias;
    }
    through_products(layout_.blocks[index].cells_to_line, Forward::in_use(in.cells, features),
                     d_messages_.data(), d_cells_.data(), d_cells_.data());
  }

  void through_embedding(const Features& features) {
    const Vector d_each = d_each_cell(features);
    Vector d_board{};
    for (std::size_t cell = 0; cell < features.cells().size(); ++cell) {
      d_cells_[cell] += d_each;
      d_row(layout_.cell_embedding, features.cells()[cell].kind) += d_cells_[cell];
      d_board += d_cells_[cell];
    }
    for (int input = 0; input < std::ssize(features.board()); ++input)
      d_row(layout_.board_embedding, input) += d_board * features.board()[input];
    for (const Features::LineRun run : features.line_runs()) {
      Vector d_embedding{};
      features.for_each_line(run, [&](std::size_t line, auto members) {
        d_embedding += d_lines_[line] + sum_over(members, d_cells_);
      });
      d_row(layout_.line_embedding, run.kind) += d_embedding;
    }
  }

  const Game& game_;
  Features features_;
  Forward forward_;

  const WeightLayout& layout_;
  std::vector<Layer> layers_;
  const WeightRows<Vector>& weights_;
  WeightRows<Vector> transposes_;  // Of the square matrices, in their places.

  WeightRows<Vector> d_weights_;
  std::vector<LineWeights> d_line_weights_;
  alignas(64) typename Forward::Lines d_lines_;
  alignas(64) Cells d_cells_, d_line_sums_, d_messages_;
  alignas(64) Cells below_, d_below_, d_from_above_;  // For each stacked cell.
  Vector d_mean_;
};

}  // namespace

std::unique_ptr<BackwardPass> make_backward_pass(const Game& game, const Model& model) {
  return with_vector_of(model.shape.width,
                        [&]<typename Vector>(const Vector&) -> std::unique_ptr<BackwardPass> {
                          return std::make_unique<LineBackwardPass<Vector>>(game, model);
                        });
}

}  // namespace qubic
