#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "mcts/network/incidence.h"
#include "mcts/network/model.h"
#include "mcts/network/network_kernels.h"
#include "mcts/search/evaluator.h"

namespace qubic {

// The line network's equations for one position, as docs/architecture.md gives them. The search
// runs every block in one layer, which stays in the cache; training keeps a layer for each.
template <int Width>
class ForwardPass {
 public:
  using K = Kernels<Width>;
  using Vector = typename K::Vector;

  // Occupied cells and dead lines hold zeros, and so add nothing to any sum.
  struct Layer {
    alignas(64) typename K::Cells messages;  // From each cell to its lines.
    alignas(64) typename K::Lines lines;
    alignas(64) typename K::Cells line_sums;  // For each cell, over its lines.
    alignas(64) typename K::Cells cells;
    Vector mean;

    void clear_unused(const Incidence<Width>& incidence, const Position& position,
                      const Features& features) {
      for (const int cell : BitsOf{position.occupied()})
        messages[cell] = cells[cell] = Vector::Zero();
      for (const int line : features.dead_lines()) lines[line].setZero();
      messages[incidence.spare_cell()] = cells[incidence.spare_cell()] =
          lines[incidence.spare_line()] = Vector::Zero();
    }
  };

  // A block's rows for each kind of line.
  struct LineWeights {
    explicit LineWeights(int kinds) : gates(kinds), biases(kinds) {}

    std::vector<Vector> gates, biases;
  };

  struct Heads {
    Vector highest;
    Vector hidden;
  };

  ForwardPass(const Game& game, const Model& model)
      : game_(game),
        incidence_(game),
        layout_(model.layout()),
        line_weights_(layout_.blocks.size(), LineWeights(layout_.line_embedding.rows)) {
    set_weights(model.weights);
  }

  void set_weights(std::span<const float> weights) {
    assert(std::ssize(weights) == layout_.size);
    weights_.assign(weights.begin(), weights.end());
    for (std::size_t index = 0; index < layout_.blocks.size(); ++index) {
      const WeightLayout::Block& block = layout_.blocks[index];
      auto& [gates, biases] = line_weights_[index];
      for (int kind = 0; kind < layout_.line_embedding.rows; ++kind) {
        gates[kind] = block.is_gated() ? Vector(row(block.line_gate, kind)) : Vector::Ones();
        biases[kind] = row(block.line_bias, block.bias_row(kind));
      }
    }
  }

  // layer(n) gives the place for the state after n blocks. The output may hold NaN.
  template <typename LayerAfter>
  Evaluation run(const Position& position, const Features& features, LayerAfter layer) {
    layer(0).clear_unused(incidence_, position, features);
    embed(features, layer(0));
    for (std::size_t block = 0; block < layout_.blocks.size(); ++block) {
      const Layer& in = layer(block);
      Layer& out = layer(block + 1);
      if (&out != &in) out.clear_unused(incidence_, position, features);
      update_lines(features, block, in, out);
      update_cells(features, layout_.blocks[block], in, out);
    }
    return read_heads(features, layer(layout_.blocks.size()));
  }

  const Incidence<Width>& incidence() const { return incidence_; }
  const LineWeights& line_weights(std::size_t block) const { return line_weights_[block]; }
  const WeightLayout& layout() const { return layout_; }
  const Heads& heads() const { return heads_; }
  const float* matrix(const Tensor& tensor) const { return weights_.data() + tensor.offset; }
  typename K::Row row(const Tensor& tensor, int index = 0) const {
    return K::row(matrix(tensor), index);
  }

 private:
  QUBIC_KERNEL void embed(const Features& features, Layer& out) {
    const float* const line_embedding = matrix(layout_.line_embedding);
    const float* const cell_embedding = matrix(layout_.cell_embedding);
    for (const auto [line, kind] : features.lines()) out.lines[line] = K::row(line_embedding, kind);
    const Vector board = row(layout_.board_embedding, 0) * features.board()[0] +
                         row(layout_.board_embedding, 1) * features.board()[1];
    Vector total = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) {
      const Vector start =
          incidence_.sum_through_cell(cell, out.lines) + board + K::row(cell_embedding, kind);
      out.cells[cell] = start;
      total += start;
    }
    out.mean = total / static_cast<float>(features.cells().size());
  }

  // Cells are multiplied before they are summed: there are fewer of them than lines.
  QUBIC_KERNEL void update_lines(const Features& features, std::size_t block, const Layer& in,
                                 Layer& out) {
    K::multiply_each(
        features.cells(), matrix(layout_.blocks[block].cells_to_line),
        [&](int cell) -> const Vector& { return in.cells[cell]; },
        [&](int cell, const Vector& message) { out.messages[cell] = message; });
    const Vector* const gates = line_weights_[block].gates.data();
    const Vector* const biases = line_weights_[block].biases.data();
    for (const auto [line, kind] : features.lines()) {
      const Vector heard = incidence_.sum_over_line(line, out.messages);
      out.lines[line] = (in.lines[line] + biases[kind] + gates[kind] * heard).max(0.0F);
    }
    for (const auto [cell, kind] : features.cells()) {
      out.line_sums[cell] = incidence_.sum_through_cell(cell, out.lines);
    }
  }

  QUBIC_KERNEL void update_cells(const Features& features, const WeightLayout::Block& block,
                                 const Layer& in, Layer& out) {
    const Vector shared = row(block.cell_bias) + K::multiply(in.mean, matrix(block.mean_to_cell));
    const typename K::Cells* carried = &in.cells;
    if (game_.rules().gravity) {
      K::multiply_each(
          features.cells(), matrix(block.above_to_cell),
          [&](int cell) -> const Vector& { return in.cells[incidence_.above(cell)]; },
          [&](int cell, const Vector& message) { carried_[cell] = in.cells[cell] + message; });
      K::multiply_each(
          features.cells(), matrix(block.below_to_cell),
          [&](int cell) -> const Vector& { return in.cells[incidence_.below(cell)]; },
          [&](int cell, const Vector& message) { carried_[cell] += message; });
      carried = &carried_;
    }
    Vector total = Vector::Zero();
    K::multiply_each(
        features.cells(), matrix(block.lines_to_cell),
        [&](int cell) -> const Vector& { return out.line_sums[cell]; },
        [&](int cell, const Vector& message) {
          const Vector updated = ((*carried)[cell] + shared + message).max(0.0F);
          out.cells[cell] = updated;
          total += updated;
        });
    out.mean = total / static_cast<float>(features.cells().size());
  }

  QUBIC_KERNEL Evaluation read_heads(const Features& features, const Layer& last) {
    Evaluation evaluation;
    Vector highest = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) highest = highest.max(last.cells[cell]);
    for (int mark = 0; mark < layout_.policy.rows; ++mark) {
      const Vector policy = row(layout_.policy, mark);
      for (const auto [cell, kind] : features.cells()) {
        evaluation.logits[game_.move_at(cell, mark)] = (last.cells[cell] * policy).sum();
      }
    }
    heads_ = {highest,
              (row(layout_.hidden_bias) + K::multiply(last.mean, matrix(layout_.mean_to_hidden)) +
               K::multiply(highest, matrix(layout_.max_to_hidden)))
                  .max(0.0F)};
    Eigen::Array3f odds;
    for (int i = 0; i < 3; ++i)
      odds[i] = (heads_.hidden * row(layout_.value, i)).sum() + matrix(layout_.value_bias)[i];
    odds = (odds - odds.maxCoeff()).exp();
    evaluation.chances = {odds[0] / odds.sum(), odds[1] / odds.sum()};
    return evaluation;
  }

  const Game& game_;
  Incidence<Width> incidence_;
  WeightLayout layout_;
  std::vector<float, Eigen::aligned_allocator<float>> weights_;
  std::vector<LineWeights> line_weights_;
  alignas(64) typename K::Cells carried_;  // Under gravity: each cell with what its neighbours add.
  Heads heads_;
};

// Makes the Network<width> for the model's width, which is known only now.
template <typename Base, template <int> class Network, std::size_t Index = 0>
std::unique_ptr<Base> make_for_width(const Game& game, const Model& model) {
  constexpr int kWidth = NetworkShape::kWidths[Index];
  if constexpr (Index + 1 < NetworkShape::kWidths.size()) {
    if (model.shape.width != kWidth) return make_for_width<Base, Network, Index + 1>(game, model);
  }
  check_width(model.shape.width);
  return std::make_unique<Network<kWidth>>(game, model);
}

}  // namespace qubic
