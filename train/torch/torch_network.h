#pragma once

#include <ATen/ATen.h>

#include <span>

#include "engine/rules/game.h"
#include "mcts/network/features.h"
#include "mcts/network/model.h"

namespace qubic {

// The line network in LibTorch, for a batch. Activations are [cell or line, position, width], so
// that summing over a line's cells, for every position at once, is a single matrix product.
// It is all in this header because each file that includes LibTorch is slow to compile.
class TorchNetwork {
 public:
  struct Output {
    at::Tensor move_logits;       // [position, move]
    at::Tensor value_logits;      // [position, win / draw / loss]
    at::Tensor hindsight_logits;  // [cell, position, question], if the model has those.
  };

  TorchNetwork(const Game& game, const Model& model, at::Device device)
      : game_(game),
        shape_(model.shape),
        layout_(model.layout()),
        device_(device),
        cells_(game.board().cell_count()),
        lines_(std::ssize(game.board().lines())) {
    const Board& board = game.board();
    cells_of_line_ = membership(lines_, [&](int line) { return board.lines()[line]; });
    lines_of_cell_ = cells_of_line_.t().contiguous();
    cell_above_ = membership(cells_, [&](int cell) { return board.above(bit(cell)); });
    cell_below_ = membership(cells_, [&](int cell) { return board.below(bit(cell)); });
  }

  Output forward(const at::Tensor& weights, std::span<const Position> positions) const {
    const auto matrix = [&](const Tensor& tensor) {
      return weights.narrow(0, tensor.offset, tensor.size()).view({tensor.rows, tensor.columns});
    };
    const Input input = encode(positions);
    const at::Tensor cell_count = input.cell_mask.sum(0);
    const auto by_kind = [&](const Tensor& rows) { return input.line_kinds.matmul(matrix(rows)); };

    at::Tensor lines = by_kind(layout_.line_embedding);
    at::Tensor cells =
        (gather(lines_of_cell_, lines) + input.board.mm(matrix(layout_.board_embedding))) *
            input.cell_mask +
        input.cell_kinds.matmul(matrix(layout_.cell_embedding));
    for (const WeightLayout::Block& block : layout_.blocks) {
      at::Tensor heard = gather(cells_of_line_, cells.matmul(matrix(block.cells_to_line)));
      heard = block.is_gated() ? heard * by_kind(block.line_gate) + by_kind(block.line_bias)
                               : heard + matrix(block.line_bias);
      lines = heard.add_(lines).mul_(input.line_mask).relu_();
      at::Tensor update = gather(lines_of_cell_, lines).matmul(matrix(block.lines_to_cell));
      if (game_.rules().gravity) {
        update = update + gather(cell_above_, cells).matmul(matrix(block.above_to_cell)) +
                 gather(cell_below_, cells).matmul(matrix(block.below_to_cell));
      }
      const at::Tensor shared =
          (cells.sum(0) / cell_count).mm(matrix(block.mean_to_cell)) + matrix(block.cell_bias);
      cells = update.add_(cells).add_(shared).mul_(input.cell_mask).relu_();
    }

    // From [cell, position, mark] to [position, move].
    const int marks = game_.marks_to_choose_from();
    const std::int64_t moves_per_mark = game_.move_count() / marks;
    const at::Tensor by_cell = cells.matmul(matrix(layout_.policy).narrow(0, 0, marks).t()) +
                               input.cell_mask * Features::head_start(game_.rules());
    const at::Tensor logits =
        at::constant_pad_nd(by_cell.permute({1, 2, 0}), {0, moves_per_mark - cells_})
            .reshape({-1, game_.move_count()});
    const at::Tensor hidden =
        ((cells.sum(0) / cell_count).mm(matrix(layout_.mean_to_hidden)) +
         cells.amax(0).mm(matrix(layout_.max_to_hidden)) + matrix(layout_.hidden_bias))
            .relu();
    return {
        logits, hidden.mm(matrix(layout_.value).t()) + matrix(layout_.value_bias),
        layout_.hindsight.rows > 0 ? cells.matmul(matrix(layout_.hindsight).t()) : at::Tensor()};
  }

 private:
  struct Input {
    at::Tensor line_kinds, line_mask;  // Kinds are one-hot, and all zero for what is left out.
    at::Tensor cell_kinds, cell_mask;
    at::Tensor board;
  };

  template <typename CellsOf>
  at::Tensor membership(std::int64_t rows, CellsOf cells_of) const {
    const at::Tensor matrix = at::zeros({rows, cells_});
    auto entries = matrix.accessor<float, 2>();
    for (int row = 0; row < rows; ++row) {
      for (const int cell : BitsOf{cells_of(row)}) entries[row][cell] = 1;
    }
    return matrix.to(device_);
  }

  static at::Tensor gather(const at::Tensor& membership, const at::Tensor& vectors) {
    return membership.mm(vectors.flatten(1)).view({-1, vectors.size(1), vectors.size(2)});
  }

  Input encode(std::span<const Position> positions) const {
    const std::int64_t batch = std::ssize(positions);
    const at::Tensor line_kinds = at::zeros({lines_, batch, layout_.line_embedding.rows});
    const at::Tensor cell_kinds = at::zeros({cells_, batch, layout_.cell_embedding.rows});
    const at::Tensor board = at::empty({batch, layout_.board_embedding.rows});
    auto line_entries = line_kinds.accessor<float, 3>();
    auto cell_entries = cell_kinds.accessor<float, 3>();
    auto board_entries = board.accessor<float, 2>();
    Features features(game_, shape_);
    for (std::int64_t i = 0; i < batch; ++i) {
      features.describe(positions[i]);
      for (const Features::LineRun& run : features.line_runs()) {
        for (std::size_t rank = run.first; rank < run.end; ++rank)
          line_entries[features.lines()[rank]][i][run.kind] = 1;
      }
      for (const auto [cell, kind] : features.cells()) cell_entries[cell][i][kind] = 1;
      std::ranges::copy(features.board(), board_entries[i].data());
    }
    const auto mask_of = [&](const at::Tensor& kinds) { return kinds.sum(2, true).to(device_); };
    return {line_kinds.to(device_), mask_of(line_kinds), cell_kinds.to(device_),
            mask_of(cell_kinds), board.to(device_)};
  }

  const Game& game_;
  NetworkShape shape_;
  WeightLayout layout_;
  at::Device device_;
  std::int64_t cells_;
  std::int64_t lines_;
  at::Tensor cells_of_line_, lines_of_cell_, cell_above_, cell_below_;
};

}  // namespace qubic
