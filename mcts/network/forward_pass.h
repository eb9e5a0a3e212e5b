#pragma once

#include <vector>

#include "engine/evaluator/evaluator.h"
#include "mcts/network/features.h"
#include "mcts/network/network_kernels.h"
#include "mcts/network/weight_rows.h"

namespace qubic {

// The line network's equations for one position, as docs/architecture.md gives them. The search
// runs every block in one layer, which stays in the cache; training keeps a layer for each.
template <typename Vector>
class ForwardPass {
 public:
  using K = Kernels<Vector>;

  // By rank in the position's features.
  using Cells = std::array<Vector, kMaxCells>;
  using Lines = std::array<Vector, kMaxLines>;

  struct Layer {
    alignas(64) Cells messages;  // From each cell to its lines.
    alignas(64) Lines lines;
    alignas(64) Cells line_sums;  // For each cell, over its lines.
    alignas(64) Cells cells;
    Vector mean;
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
        head_start_(Features::head_start(game.rules())),
        layout_(model.layout()),
        weights_(layout_),
        line_weights_(layout_.blocks.size(), LineWeights(layout_.line_embedding.rows)) {
    set_weights(model.weights);
  }

  void set_weights(std::span<const float> weights) {
    assert(std::ssize(weights) == layout_.size);
    std::ranges::copy(weights, weights_.flat().begin());
    for (std::size_t index = 0; index < layout_.blocks.size(); ++index) {
      const WeightLayout::Block& block = layout_.blocks[index];
      auto& [gates, biases] = line_weights_[index];
      for (int kind = 0; kind < layout_.line_embedding.rows; ++kind) {
        gates[kind] = block.is_gated() ? weights_[block.line_gate][kind] : Vector::filled_with(1);
        biases[kind] = weights_[block.line_bias][block.bias_row(kind)];
      }
    }
  }

  // layer(n) gives the place for the state after n blocks. The output may hold NaN.
  template <typename LayerAfter>
  Evaluation run(const Features& features, LayerAfter layer) {
    run_kernel<Vector>([&] { embed(features, layer(0)); });
    for (std::size_t block = 0; block < layout_.blocks.size(); ++block) {
      const Layer& in = layer(block);
      Layer& out = layer(block + 1);
      run_kernel<Vector>([&] { update_lines(features, block, in, out); });
      run_kernel<Vector>([&] { update_cells(features, layout_.blocks[block], in, out); });
    }
    return run_kernel<Vector>([&] { return read_heads(features, layer(layout_.blocks.size())); });
  }

  static typename K::Rows in_use(const Cells& cells, const Features& features) {
    return {cells.data(), features.cells().size()};
  }

  // The vectors of the cells on which others lie, copied to `room`.
  static typename K::Rows supports_of(const Cells& cells, const Features& features, Cells& room) {
    std::size_t count = 0;
    for (const Features::Rank support : features.supports()) room[count++] = cells[support];
    return {room.data(), count};
  }

  const LineWeights& line_weights(std::size_t block) const { return line_weights_[block]; }
  const WeightLayout& layout() const { return layout_; }
  const WeightRows<Vector>& weights() const { return weights_; }
  const Heads& heads() const { return heads_; }

 private:
  static Vector mean_of(const Vector& total, const Features& features) {
    return total * (1 / static_cast<float>(features.cells().size()));
  }

  void embed(const Features& features, Layer& out) {
    const Vector* const cell_embedding = weights_[layout_.cell_embedding];
    const Vector* const board_embedding = weights_[layout_.board_embedding];
    Vector board{};
    for (std::size_t input = 0; input < features.board().size(); ++input)
      board += board_embedding[input] * features.board()[input];
    Vector* cell = out.cells.data();
    for (const auto [index, kind] : features.cells()) *cell++ = board + cell_embedding[kind];
    for (const Features::LineRun run : features.line_runs()) {
      const Vector embedding = weights_[layout_.line_embedding][run.kind];
      features.for_each_line(run, [&](std::size_t line, auto members) {
        out.lines[line] = embedding;
        add_to_each(members, out.cells, embedding);
      });
    }
    Vector total{};
    for (const Vector& start : in_use(out.cells, features)) total += start;
    out.mean = mean_of(total, features);
  }

  // Cells are multiplied before they are summed: there are fewer of them than lines.
  void update_lines(const Features& features, std::size_t block, const Layer& in, Layer& out) {
    K::multiply(in_use(in.cells, features), weights_[layout_.blocks[block].cells_to_line],
                out.messages.data());
    const Vector zero = zero_;
    std::fill_n(out.line_sums.begin(), features.cells().size(), zero);
    for (const Features::LineRun run : features.line_runs()) {
      const Vector gate = line_weights_[block].gates[run.kind];
      const Vector bias = line_weights_[block].biases[run.kind];
      features.for_each_line(run, [&](std::size_t line, auto members) {
        const Vector heard = sum_over(members, out.messages);
        const Vector updated = (in.lines[line] + bias + gate * heard).at_least(zero);
        out.lines[line] = updated;
        add_to_each(members, out.line_sums, updated);
      });
    }
  }

  void update_cells(const Features& features, const WeightLayout::Block& block, const Layer& in,
                    Layer& out) {
    const std::span<const Features::Rank> supports = features.supports();
    const std::size_t first_stacked = features.playable_count();
    if (!supports.empty()) {
      K::multiply(in_use(in.cells, features).subspan(first_stacked), weights_[block.above_to_cell],
                  from_above_.data());
      supports_of(in.cells, features, below_);
    }
    K::multiply(in_use(out.line_sums, features), weights_[block.lines_to_cell], out.cells.data(),
                in.cells.data());
    if (!supports.empty()) {
      Vector* const stacked = &out.cells[first_stacked];
      K::multiply({below_.data(), supports.size()}, weights_[block.below_to_cell], stacked,
                  stacked);
      for (std::size_t i = 0; i < supports.size(); ++i) out.cells[supports[i]] += from_above_[i];
    }

    const Vector shared =
        *weights_[block.cell_bias] + K::multiply(in.mean, weights_[block.mean_to_cell]);
    const Vector zero = zero_;
    Vector total{};
    for (Vector& cell : std::span(out.cells).first(features.cells().size())) {
      const Vector updated = (cell + shared).at_least(zero);
      cell = updated;
      total += updated;
    }
    out.mean = mean_of(total, features);
  }

  Evaluation read_heads(const Features& features, const Layer& last) {
    Evaluation evaluation;
    Vector highest{};
    for (const Vector& cell : in_use(last.cells, features)) highest = cell.at_least(highest);
    for (int mark = 0; mark < game_.marks_to_choose_from(); ++mark) {
      const Vector policy = weights_[layout_.policy][mark];
      const Vector* cell = last.cells.data();
      for (const auto [index, kind] : features.cells())
        evaluation.logits[game_.move_at(index, mark)] = (*cell++ * policy).sum() + head_start_;
    }
    heads_ = {highest, (*weights_[layout_.hidden_bias] +
                        K::multiply(last.mean, weights_[layout_.mean_to_hidden]) +
                        K::multiply(highest, weights_[layout_.max_to_hidden]))
                           .at_least(zero_)};
    std::array<float, 3> odds{};
    for (int i = 0; i < 3; ++i)
      odds[i] =
          (heads_.hidden * weights_[layout_.value][i]).sum() + (*weights_[layout_.value_bias])[i];
    evaluation.chances = Chances::from_logits(odds);
    return evaluation;
  }

  const Game& game_;
  float head_start_;
  WeightLayout layout_;
  WeightRows<Vector> weights_;
  std::vector<LineWeights> line_weights_;
  alignas(64) Cells from_above_;
  alignas(64) Cells below_;
  Heads heads_;
  Vector zero_{};  // Against a constant, GCC takes two instructions for a maximum.
};

}  // namespace qubic
