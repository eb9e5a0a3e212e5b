#pragma once

#include "engine/evaluator/evaluator.h"
#include "mcts/inference/integer_weights.h"
#include "mcts/inference/word_vector.h"
#include "mcts/network/features.h"
#include "mcts/network/network_kernels.h"

namespace qubic {

// ForwardPass's equations in integers. The vectors of cells and lines are words of 16 bits. Before
// a product they are rounded to bytes, on a scale that just holds this position's largest value, so
// a model needs no calibration, and plays any board as exactly as its own.
//
// The few sums that are made once for a position stay floats. This folder is compiled without fused
// multiply-adds and adds in a fixed order, so they too are the same on every processor.
template <typename Lanes, typename WideLanes, int Width>
class IntegerPass {
 public:
  IntegerPass(const Game& game, const Model& model)
      : game_(game), head_start_(Features::head_start(game.rules())), weights_(model) {}

  // Returns false if some value has outgrown its 16 bits. Each of the `halvings` gives up a bit of
  // precision for twice the room.
  bool run(const Features& features, int halvings, Evaluation& evaluation) {
    halvings_ = halvings;
    const int usual_height = kUsualHeight >> halvings;
    return Lanes::run([&] {
      embed(features);
      for (const IntegerWeights::Block& block : weights_.blocks) {
        if (!round_cells(features)) return false;
        update_lines(features, block, make_room(usual_height));
        if (!round_line_sums(features)) return false;
        update_cells(features, block);
      }
      if (!round_cells(features)) return false;
      read_policy(features, evaluation.logits);
      evaluation.chances = read_chances();
      return true;
    });
  }

 private:
  using Vector = WordVector<Lanes, Width>;
  using Product = typename Vector::Product;
  using Pair = WordVector<WideLanes, 2 * Width>;  // Of cells, which fill wider registers so.
  using Floats = FloatVector<Width, Lanes::kFloatLanes>;
  using ByteRows = std::array<typename Vector::Bytes, kMaxCells>;
  using Cells = std::array<Vector, kMaxCells>;

  static constexpr int kUsualHeight = 4096;  // Of cells. Their sums and messages need the rest.
  static constexpr int kMostHalvings = 30;
  static constexpr int kOne = 1 << 15;  // As a factor of `scaled_by`.

  static const Floats* rows_of(const IntegerWeights::Floats& table) {
    return reinterpret_cast<const Floats*>(table.data());
  }
  static Floats times(const Floats& input, const IntegerWeights::Floats& matrix) {
    return Kernels<Floats>::multiply(input, rows_of(matrix));
  }

  static Floats floats_from(const std::int16_t* values) {
    Floats floats;
    for (int i = 0; i < Width; ++i) floats.data()[i] = values[i];
    return floats;
  }
  static Vector words_from(const Floats& floats) {
    typename Vector::Values values;
    for (int i = 0; i < Width; ++i) {
      const float raised = std::min(std::max(floats[i] + (kOne + 0.5F), 0.0F), 2.0F * kOne - 1);
      values[i] = static_cast<std::int16_t>(static_cast<int>(raised) - kOne);
    }
    return Vector::row_of(values.data());
  }

  // The factor of `scaled_by` that halves so many times.
  static Vector halved(int times) { return Vector::filled_with(std::min(kOne >> times, kOne - 1)); }
  float shrink() const { return 1 / static_cast<float>(1 << halvings_); }

  // Values grow from block to block. The network is linear between its kinks, so halving its
  // vectors and all that is later added to them changes only the rounding. Returns what to scale
  // them by.
  Vector make_room(int usual_height) {
    const auto excess = static_cast<unsigned>(std::max(height_, depth_) / usual_height);
    const int times = std::min<int>(std::bit_width(excess), kMostHalvings - halvings_);
    const float factor = 1 / static_cast<float>(1 << times);
    halvings_ += times;
    cell_scale_.step *= factor;
    mean_ = mean_ * factor;
    return halved(times);
  }

  Vector shrunk_row(const IntegerWeights::Words& table, int row) const {
    return Vector::row_of(table.data(), row).scaled_by(halved(halvings_));
  }

  // Calls visit(pair, rank of its first cell). A last cell on its own is paired with zeros.
  static void for_each_pair(Cells& cells, std::size_t count, auto visit) {
    if (count < kMaxCells) cells[count] = {};
    for (std::size_t cell = 0; cell < count; cell += 2)
      visit(Pair::row_of(reinterpret_cast<const std::int16_t*>(&cells[cell])), cell);
  }

  // Rounds vectors whose values lie from -`depth` to `height`. `totals` gets the bytes' sums.
  static ByteScale round_to_bytes(Cells& cells, std::size_t count, int depth, int height,
                                  ByteRows& bytes, Pair& totals) {
    const int factor = 254 * kOne / std::max(depth + height, 256);
    const int zero = -((kOne / 2 - depth * factor) >> 15);
    const Pair factors = Pair::filled_with(factor);
    const Pair zeros = Pair::filled_with(zero);
    for_each_pair(cells, count, [&](const Pair& pair, std::size_t first) {
      const Pair rounded = pair.scaled_by(factors);
      totals += rounded;
      (rounded + zeros).store_bytes(bytes[first].data());
    });
    return {static_cast<std::int16_t>(zero), kOne / static_cast<float>(factor)};
  }

  void embed(const Features& features) {
    Floats inputs{};
    for (std::size_t input = 0; input < features.board().size(); ++input)
      inputs += rows_of(weights_.board_embedding)[input] * features.board()[input];
    const Vector board = words_from(inputs * shrink());
    Vector* cell = cells_.data();
    for (const auto [index, kind] : features.cells())
      *cell++ = board + shrunk_row(weights_.cell_embedding, kind);
    for (const Features::LineRun run : features.line_runs()) {
      const Vector embedding = shrunk_row(weights_.line_embedding, run.kind);
      features.for_each_line(run, [&](std::size_t line, auto members) {
        lines_[line] = embedding;
        add_to_each(members, cells_, embedding);
      });
    }

    // Only here can a cell's values be negative.
    Pair highest{};
    Pair deepest{};
    for_each_pair(cells_, features.cells().size(), [&](const Pair& pair, std::size_t /*first*/) {
      highest = highest.at_least(pair);
      deepest = deepest.at_least(pair.complement());
    });
    height_ = highest.highest();
    depth_ = deepest.highest() + 1;
  }

  // Also finds their mean.
  bool round_cells(const Features& features) {
    if (std::max(height_, depth_) >= kOne - 1) return false;
    const std::size_t count = features.cells().size();
    Pair totals{};
    cell_scale_ = round_to_bytes(cells_, count, depth_, height_, cell_bytes_, totals);
    const typename Pair::Values halves = totals.values();
    mean_ = (floats_from(&halves[0]) + floats_from(&halves[Width])) *
            (cell_scale_.step / static_cast<float>(count));
    return true;
  }

  // One pass over the lines gathers their cells' messages, updates them, and adds them to their
  // cells' sums.
  void update_lines(const Features& features, const IntegerWeights::Block& block,
                    const Vector& shrinkage) {
    const Vector zero{};
    const Product to_line(block.cells_to_line, cell_scale_);
    for (std::size_t cell = 0, count = features.cells().size(); cell < count; ++cell) {
      messages_[cell] = to_line(cell_bytes_[cell]);
      cells_[cell] = cells_[cell].scaled_by(shrinkage);
      line_sums_[cell] = zero;
    }
    for (const Features::LineRun run : features.line_runs()) {
      const Vector gate = Vector::row_of(block.line_gate.data(), run.kind);
      const Vector bias = shrunk_row(block.line_bias, run.kind);
      features.for_each_line(run, [&](std::size_t line, auto members) {
        const Vector heard = sum_over(members, messages_);
        const Vector updated =
            (lines_[line].scaled_by(shrinkage) + bias + heard.scaled_by(gate)).at_least(zero);
        lines_[line] = updated;
        add_to_each(members, line_sums_, updated);
      });
    }
  }

  bool round_line_sums(const Features& features) {
    const std::size_t count = features.cells().size();
    Pair highest{};
    for_each_pair(line_sums_, count, [&](const Pair& pair, std::size_t /*first*/) {
      highest = highest.at_least(pair);
    });
    const int height = highest.highest();
    Pair totals{};
    sum_scale_ = round_to_bytes(line_sums_, count, 0, height, sum_bytes_, totals);
    return height < kOne - 1;
  }

  void update_cells(const Features& features, const IntegerWeights::Block& block) {
    const std::span<const Features::Rank> supports = features.supports();
    if (!supports.empty()) {
      const std::size_t first_stacked = features.playable_count();
      const Product from_above(block.above_to_cell, cell_scale_);
      for (std::size_t i = 0; i < supports.size(); ++i)
        cells_[supports[i]] += from_above(cell_bytes_[first_stacked + i]);
      const Product from_below(block.below_to_cell, cell_scale_);
      for (std::size_t i = 0; i < supports.size(); ++i)
        cells_[first_stacked + i] += from_below(cell_bytes_[supports[i]]);
    }

    const Vector shared =
        words_from(*rows_of(block.cell_bias) * shrink() + times(mean_, block.mean_to_cell));
    const Product from_lines(block.lines_to_cell, sum_scale_);
    const Vector zero{};
    Vector highest{};
    for (std::size_t cell = 0, count = features.cells().size(); cell < count; ++cell) {
      const Vector updated = (cells_[cell] + shared + from_lines(sum_bytes_[cell])).at_least(zero);
      cells_[cell] = updated;
      highest = highest.at_least(updated);
    }
    highest_ = highest;
    height_ = highest.highest();
    depth_ = 0;
  }

  float word_step() const { return 1 / (weights_.unit * shrink()); }

  void read_policy(const Features& features, PerMove<float>& logits) const {
    const float step = word_step() * weights_.policy_step;
    const float head_start = head_start_;
    for (int mark = 0; mark < game_.marks_to_choose_from(); ++mark) {
      const Vector policy = Vector::row_of(weights_.policy.data(), mark);
      float* const by_cell = &logits[game_.move_at(0, mark)];
      const Vector* cell = cells_.data();
      for (const auto [index, kind] : features.cells().first(features.playable_count()))
        by_cell[index] = static_cast<float>((cell++)->dot(policy)) * step + head_start;
    }
  }

  Chances read_chances() const {
    const Floats pooled = times(mean_, weights_.mean_to_hidden) +
                          times(floats_from(highest_.values().data()), weights_.max_to_hidden);
    const Floats hidden = (*rows_of(weights_.hidden_bias) + pooled * word_step()).at_least({});
    std::array<float, 3> logits{};
    for (int i = 0; i < 3; ++i)
      logits[i] = (hidden * rows_of(weights_.value)[i]).sum() + weights_.value_bias[i];
    return Chances::from_logits(logits);
  }

  const Game& game_;
  float head_start_;
  IntegerWeights weights_;
  int halvings_ = 0;  // So far.

  // By rank in the position's features.
  alignas(64) Cells cells_, messages_, line_sums_;
  alignas(64) std::array<Vector, kMaxLines> lines_;
  alignas(64) ByteRows cell_bytes_, sum_bytes_;
  ByteScale cell_scale_, sum_scale_;

  // Over the cells.
  Vector highest_;
  Floats mean_;
  int height_ = 0;
  int depth_ = 0;
};

}  // namespace qubic
