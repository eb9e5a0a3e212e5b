#include "mcts/line_network.h"

#include <cmath>

#include "mcts/network_kernels.h"
#include "support/error.h"

namespace qubic {
namespace {

template <int Width>
class LineNetwork final : public Evaluator {
 public:
  LineNetwork(const Game& game, const Model& model)
      : game_(game), layout_(model.layout()), weights_(model.weights.begin(), model.weights.end()) {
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
    for (auto* vectors : {&cells_, &messages_, &line_sums_}) vectors->fill(Vector::Zero());
  }

  Evaluation evaluate(const Position& position) override {
    const Features features(game_, position);
    // Occupied cells must add nothing to their lines and neighbours.
    for (const int cell : BitsOf{position.occupied()}) {
      cells_[cell] = messages_[cell] = line_sums_[cell] = Vector::Zero();
    }
    if (game_.rules().line_length <= 4) {
      run_blocks<4>(features);
    } else {
      run_blocks<kMaxLineLength>(features);
    }
    return read_heads(features);
  }

 private:
  using K = Kernels<Width>;
  using Vector = typename K::Vector;

  const float* matrix(const Tensor& tensor) const { return weights_.data() + tensor.offset; }
  typename K::Row row(const Tensor& tensor, int index = 0) const {
    return K::row(matrix(tensor), index);
  }

  template <int Length>
  void run_blocks(const Features& features) {
    embed<Length>(features);
    for (const WeightLayout::Block& block : layout_.blocks) {
      update_lines<Length>(features, block);
      update_cells(features, block);
    }
  }

  template <int Length>
  void add_to_cells_of(int line, const Vector& vector) {
    const auto cells = line_cells_[line];
    for (int i = 0; i < Length; ++i) line_sums_[cells[i]] += vector;
  }

  template <int Length>
  QUBIC_KERNEL void embed(const Features& features) {
    for (const auto [cell, kind] : features.cells()) line_sums_[cell].setZero();
    for (const auto [line, kind] : features.lines()) {
      const Vector embedding = row(layout_.line_embedding, kind);
      lines_[line] = embedding;
      add_to_cells_of<Length>(line, embedding);
    }
    const Vector board = row(layout_.board_embedding, 0) * features.board()[0] +
                         row(layout_.board_embedding, 1) * features.board()[1];
    Vector total = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) {
      cells_[cell] = line_sums_[cell] + board + row(layout_.cell_embedding, kind);
      total += cells_[cell];
    }
    mean_ = total / static_cast<float>(features.cells().size());
  }

  // Cells are multiplied before they are summed: there are fewer of them than lines.
  template <int Length>
  QUBIC_KERNEL void update_lines(const Features& features, const WeightLayout::Block& block) {
    K::multiply_each(
        features.cells(), matrix(block.cells_to_line),
        [&](int cell) -> const Vector& { return cells_[cell]; },
        [&](int cell, const Vector& message) {
          messages_[cell] = message;
          line_sums_[cell].setZero();
        });
    const Vector bias = row(block.line_bias);
    for (const auto [line, kind] : features.lines()) {
      Vector sum = lines_[line] + bias;
      for (int i = 0; i < Length; ++i) sum += messages_[line_cells_[line][i]];
      sum = sum.max(0.0F);
      lines_[line] = sum;
      add_to_cells_of<Length>(line, sum);
    }
  }

  QUBIC_KERNEL void add_neighbour_messages(const Features& features,
                                           const WeightLayout::Block& block) {
    K::multiply_each(
        features.cells(), matrix(block.above_to_cell),
        [&](int cell) -> const Vector& { return cells_[above_[cell]]; },
        [&](int cell, const Vector& message) { messages_[cell] = message; });
    K::multiply_each(
        features.cells(), matrix(block.below_to_cell),
        [&](int cell) -> const Vector& { return cells_[below_[cell]]; },
        [&](int cell, const Vector& message) { messages_[cell] += message; });
    for (const auto [cell, kind] : features.cells()) cells_[cell] += messages_[cell];
  }

  QUBIC_KERNEL void update_cells(const Features& features, const WeightLayout::Block& block) {
    const Vector shared = row(block.cell_bias) + K::multiply(mean_, matrix(block.mean_to_cell));
    if (game_.rules().gravity) add_neighbour_messages(features, block);
    Vector total = Vector::Zero();
    K::multiply_each(
        features.cells(), matrix(block.lines_to_cell),
        [&](int cell) -> const Vector& { return line_sums_[cell]; },
        [&](int cell, const Vector& message) {
          const Vector updated = (cells_[cell] + shared + message).max(0.0F);
          cells_[cell] = updated;
          total += updated;
        });
    mean_ = total / static_cast<float>(features.cells().size());
  }

  QUBIC_KERNEL Evaluation read_heads(const Features& features) const {
    Evaluation evaluation;
    Vector highest = Vector::Zero();
    for (const auto [cell, kind] : features.cells()) highest = highest.max(cells_[cell]);
    float checksum = 0;
    for (int mark = 0; mark < layout_.policy.rows; ++mark) {
      const Vector policy = row(layout_.policy, mark);
      for (const auto [cell, kind] : features.cells()) {
        const float logit = (cells_[cell] * policy).sum();
        evaluation.logits[Move(cell + mark * Move::kSecondMarkOffset)] = logit;
        checksum += logit;
      }
    }
    const Vector hidden =
        (row(layout_.hidden_bias) + K::multiply(mean_, matrix(layout_.mean_to_hidden)) +
         K::multiply(highest, matrix(layout_.max_to_hidden)))
            .max(0.0F);
    Eigen::Array3f odds;
    for (int i = 0; i < 3; ++i) {
      odds[i] = (hidden * row(layout_.value, i)).sum() + matrix(layout_.value_bias)[i];
    }
    if (!std::isfinite(checksum + odds.sum())) {
      throw Failure("the network's output is NaN or infinite: its weights are unusable");
    }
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

  alignas(64) std::array<Vector, kMaxLines> lines_;
  alignas(64) typename K::Cells cells_;
  alignas(64) typename K::Cells messages_;
  alignas(64) typename K::Cells line_sums_;
  Vector mean_;
};

template <std::size_t Index = 0>
std::unique_ptr<Evaluator> network_of_width(const Game& game, const Model& model) {
  constexpr int kWidth = NetworkShape::kWidths[Index];
  if constexpr (Index + 1 < NetworkShape::kWidths.size()) {
    if (model.shape.width != kWidth) return network_of_width<Index + 1>(game, model);
  }
  return std::make_unique<LineNetwork<kWidth>>(game, model);
}

}  // namespace

std::unique_ptr<Evaluator> make_line_network(const Game& game, const Model& model) {
  check_width(model.shape.width);
  return network_of_width(game, model);
}

}  // namespace qubic
