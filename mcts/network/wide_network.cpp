#include "mcts/network/wide_network.h"

#include <algorithm>
#include <numeric>

#include "mcts/network/features.h"

namespace qubic {
namespace {

class WideNetwork final : public Evaluator {
 public:
  WideNetwork(const Game& game, const Model& model)
      : game_(game),
        width_(model.shape.width),
        weights_(model.weights),
        layout_(model.layout()),
        features_(game, model.shape),
        cells_(kMaxCells * width_),
        next_cells_(cells_),
        messages_(cells_),
        line_sums_(cells_),
        lines_(game.board().lines().size() * width_),
        mean_(width_),
        shared_(width_) {}

  Evaluation evaluate(const Position& position) override {
    features_.describe(position);
    embed();
    for (const WeightLayout::Block& block : layout_.blocks) {
      update_lines(block);
      update_cells(block);
    }
    return read_heads();
  }

 private:
  using Row = std::span<float>;
  using ConstRow = std::span<const float>;

  std::size_t cell_count() const { return features_.cells().size(); }
  Row row(std::vector<float>& rows, std::size_t rank) const {
    return {&rows[rank * width_], width_};
  }
  ConstRow row(const Tensor& tensor, std::size_t index) const {
    return {&weights_[tensor.offset + index * width_], width_};
  }

  static void add(Row sum, ConstRow addend, float factor = 1) {
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += factor * addend[i];
  }
  static void relu(Row values) {
    for (float& value : values) value = std::max(value, 0.0F);
  }
  static float dot(ConstRow one, ConstRow other) {
    return std::inner_product(one.begin(), one.end(), other.begin(), 0.0F);
  }
  void add_product(Row sum, ConstRow vector, const Tensor& matrix) const {
    for (std::size_t input = 0; input < vector.size(); ++input) {
      if (vector[input] != 0) add(sum, row(matrix, input), vector[input]);
    }
  }

  // Calls visit(kind, the line's vector, its cells). A member's offset is its rank here.
  template <typename Visit>
  void for_each_line(Visit visit) {
    for (const Features::LineRun run : features_.line_runs()) {
      features_.for_each_line(run, [&](std::size_t line, const auto& members) {
        visit(run.kind, row(lines_, line), std::span<const Features::Member>(members));
      });
    }
  }

  void find_mean() {
    std::ranges::fill(mean_, 0);
    for (std::size_t cell = 0; cell < cell_count(); ++cell)
      add(mean_, row(cells_, cell), 1 / static_cast<float>(cell_count()));
  }

  void embed() {
    for (std::size_t cell = 0; cell < cell_count(); ++cell) {
      std::ranges::copy(row(layout_.cell_embedding, features_.cells()[cell].kind),
                        row(cells_, cell).begin());
      add_product(row(cells_, cell), features_.board(), layout_.board_embedding);
    }
    for_each_line([&](int kind, Row line, auto members) {
      std::ranges::copy(row(layout_.line_embedding, kind), line.begin());
      for (const Features::Member member : members) add(row(cells_, member.offset), line);
    });
    find_mean();
  }

  void update_lines(const WeightLayout::Block& block) {
    std::fill_n(messages_.begin(), cell_count() * width_, 0);
    std::fill_n(line_sums_.begin(), cell_count() * width_, 0);
    for (std::size_t cell = 0; cell < cell_count(); ++cell)
      add_product(row(messages_, cell), row(cells_, cell), block.cells_to_line);
    for_each_line([&](int kind, Row line, auto members) {
      std::ranges::fill(shared_, 0);
      for (const Features::Member member : members) add(shared_, row(messages_, member.offset));
      if (block.is_gated())
        std::ranges::transform(shared_, row(block.line_gate, kind), shared_.begin(),
                               std::multiplies());
      add(line, shared_);
      add(line, row(block.line_bias, block.bias_row(kind)));
      relu(line);
      for (const Features::Member member : members) add(row(line_sums_, member.offset), line);
    });
  }

  void update_cells(const WeightLayout::Block& block) {
    std::copy_n(cells_.begin(), cell_count() * width_, next_cells_.begin());
    for (std::size_t above = features_.playable_count();
         const std::size_t below : features_.supports()) {
      add_product(row(next_cells_, below), row(cells_, above), block.above_to_cell);
      add_product(row(next_cells_, above), row(cells_, below), block.below_to_cell);
      ++above;
    }
    std::ranges::copy(row(block.cell_bias, 0), shared_.begin());
    add_product(shared_, mean_, block.mean_to_cell);
    for (std::size_t cell = 0; cell < cell_count(); ++cell) {
      const Row next = row(next_cells_, cell);
      add_product(next, row(line_sums_, cell), block.lines_to_cell);
      add(next, shared_);
      relu(next);
    }
    cells_.swap(next_cells_);
    find_mean();
  }

  Evaluation read_heads() {
    Evaluation evaluation;
    float checksum = 0;
    const Row highest = row(messages_, 0);
    std::ranges::fill(highest, 0);
    for (std::size_t cell = 0; cell < cell_count(); ++cell) {
      std::ranges::transform(highest, row(cells_, cell), highest.begin(), std::ranges::max);
      for (int mark = 0; mark < game_.marks_to_choose_from(); ++mark) {
        checksum += evaluation.logits[game_.move_at(features_.cells()[cell].index, mark)] =
            dot(row(cells_, cell), row(layout_.policy, mark)) + Features::head_start(game_.rules());
      }
    }
    std::ranges::copy(row(layout_.hidden_bias, 0), shared_.begin());
    add_product(shared_, mean_, layout_.mean_to_hidden);
    add_product(shared_, highest, layout_.max_to_hidden);
    relu(shared_);
    std::array<float, 3> odds{};
    for (int i = 0; i < 3; ++i)
      checksum += odds[i] =
          dot(shared_, row(layout_.value, i)) + weights_[layout_.value_bias.offset + i];
    if (!std::isfinite(checksum)) throw UnusableWeights::by_their_output();
    evaluation.chances = Chances::from_logits(odds);
    return evaluation;
  }

  const Game& game_;
  std::size_t width_;
  std::vector<float> weights_;
  WeightLayout layout_;
  Features features_;
  std::vector<float> cells_, next_cells_, messages_, line_sums_, lines_;  // A row for each rank.
  std::vector<float> mean_, shared_;
};

}  // namespace

std::unique_ptr<Evaluator> make_wide_network(const Game& game, const Model& model) {
  return std::make_unique<WideNetwork>(game, model);
}

}  // namespace qubic
