#pragma once

#include <cmath>
#include <memory>
#include <vector>

#include "mcts/evaluator.h"
#include "mcts/model.h"
#include "mcts/network_kernels.h"

namespace qubic {

// The line network's equations for one position, as docs/architecture.md gives them. The search
// runs every block in one layer, which stays in the cache; training keeps a layer for each.
template <int Width>
class ForwardPass {
 public:
  using K = Kernels<Width>;
  using Vector = typename K::Vector;

  struct Layer {
    alignas(64) std::array<Vector, kMaxLines> lines;
    alignas(64) typename K::Cells line_sums;  // For each cell, over its lines.
    alignas(64) typename K::Cells cells;
    Vector mean;
  };

  struct Heads {
    Vector highest;
    Vector hidden;
  };

  ForwardPass(const Game& game, const Model& model) : game_(game), layout_(model.layout()) {
    set_weights(model.weights);
    const Board& board = game.board();
    for (std::size_t line = 0; line < board.lines().size(); ++line) {
      line_cells_[line].fill(K::kNoCell);
      int count = 0;
      for (const int cell : BitsOf{board.lines()[line]}) line_cells_[line][count++] = cell;
    }
    for (const int cell : BitsOf{board.all_cells()}) {
      above_[cell] = std::countr_zero(board.above(bit(cell)));  // kNoCell if there is none.
      below_[cell] = std::countr_zero(board.below(bit(cell)));
    }
    messages_[K::kNoCell].setZero();
  }

  void set_weights(std::span<const float> weights) {
    weights_.assign(weights.begin(), weights.end());
  }

  // layer(n) gives the place for the state after n blocks. The output may hold NaN.
  template <typename LayerAfter>
  Evaluation run(const Position& position, const Features& features, LayerAfter layer) {
    // Occupied cells must add nothing to their lines and neighbours.
    const Bitboard occupied = position.occupied();
    for (const int cell : BitsOf{occupied}) messages_[cell].setZero();
    for (std::size_t done = 0; done <= layout_.blocks.size(); ++done) {
      if (done > 0 && &layer(done) == &layer(0)) break;
      Layer& fresh = layer(done);
      for (const int cell : BitsOf{occupied})
        fresh.cells[cell] = fresh.line_sums[cell] = Vector::Zero();
      fresh.cells[K::kNoCell] = fresh.line_sums[K::kNoCell] = Vector::Zero();
    }
    with_line_length([&](auto length) {
      embed<length>(features, layer(0));
      for (std::size_t done = 0; done < layout_.blocks.size(); ++done) {
        update_lines<length>(features, layout_.blocks[done], layer(done), layer(done + 1));
        update_cells(features, layout_.blocks[done], layer(done), layer(done + 1));
      }
    });
    return read_heads(features, layer(layout_.blocks.size()));
  }

  // Shorter lines are padded to one of two lengths, so that the loops over them unroll.
  template <typename Action>
  void with_line_length(Action action) const {
    if (game_.rules().line_length <= 4) return action(std::integral_constant<int, 4>());
    action(std::integral_constant<int, kMaxLineLength>());
  }

  template <int Length>
  Vector sum_over(int line, const typename K::Cells& cells) const {
    Vector sum = cells[line_cells_[line][0]];
    for (int i = 1; i < Length; ++i) sum += cells[line_cells_[line][i]];
    return sum;
  }

  template <int Length>
  void add_over(int line, const Vector& vector, typename K::Cells& cells) const {
    const auto members = line_cells_[line];
    for (int i = 0; i < Length; ++i) cells[members[i]] += vector;
  }

  const WeightLayout& layout() const { return layout_; }
  const Heads& heads() const { return heads_; }
  int above(int cell) const { return above_[cell]; }
  int below(int cell) const { return below_[cell]; }
  const float* matrix(const Tensor& tensor) const { return weights_.data() + tensor.offset; }
  typename K::Row row(const Tensor& tensor, int index = 0) const {
    return K::row(matrix(tensor), index);
  }

 private:
  template <int Length>
  QUBIC_KERNEL void embed(const Features& features, Layer& out) {
    for (const auto [cell, kind] : features.cells()) out.line_sums[cell].setZero();
    for (const auto [line, kind] : features.lines()) {
      const Vector embedding = row(layout_.line_embedding, kind);
      out.lines[line] = embedding;
      add_over<Length>(line, embedding, out.line_sums);
    }
    const Vector board = row(layout_.board_embedding, 0) * features.board()[0] +
                         row(layout_.board_embedding, 1) * features.board()[1];
    Vector total = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) {
      out.cells[cell] = out.line_sums[cell] + board + row(layout_.cell_embedding, kind);
      total += out.cells[cell];
    }
    out.mean = total / static_cast<float>(features.cells().size());
  }

  // Cells are multiplied before they are summed: there are fewer of them than lines.
  template <int Length>
  QUBIC_KERNEL void update_lines(const Features& features, const WeightLayout::Block& block,
                                 const Layer& in, Layer& out) {
    K::multiply_each(
        features.cells(), matrix(block.cells_to_line),
        [&](int cell) -> const Vector& { return in.cells[cell]; },
        [&](int cell, const Vector& message) {
          messages_[cell] = message;
          out.line_sums[cell].setZero();
        });
    const Vector bias = row(block.line_bias);
    for (const auto [line, kind] : features.lines()) {
      const Vector updated = (in.lines[line] + bias + sum_over<Length>(line, messages_)).max(0.0F);
      out.lines[line] = updated;
      add_over<Length>(line, updated, out.line_sums);
    }
  }

  QUBIC_KERNEL void update_cells(const Features& features, const WeightLayout::Block& block,
                                 const Layer& in, Layer& out) {
    const Vector shared = row(block.cell_bias) + K::multiply(in.mean, matrix(block.mean_to_cell));
    const typename K::Cells* carried = &in.cells;
    if (game_.rules().gravity) {
      K::multiply_each(
          features.cells(), matrix(block.above_to_cell),
          [&](int cell) -> const Vector& { return in.cells[above_[cell]]; },
          [&](int cell, const Vector& message) { messages_[cell] = in.cells[cell] + message; });
      K::multiply_each(
          features.cells(), matrix(block.below_to_cell),
          [&](int cell) -> const Vector& { return in.cells[below_[cell]]; },
          [&](int cell, const Vector& message) { messages_[cell] += message; });
      carried = &messages_;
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
        evaluation.logits[Move(cell + mark * Move::kSecondMarkOffset)] =
            (last.cells[cell] * policy).sum();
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
  WeightLayout layout_;
  std::vector<float, Eigen::aligned_allocator<float>> weights_;
  std::array<std::array<std::uint8_t, kMaxLineLength>, kMaxLines> line_cells_{};
  std::array<std::uint8_t, kMaxCells> above_{};
  std::array<std::uint8_t, kMaxCells> below_{};
  alignas(64) typename K::Cells messages_;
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
