#include "mcts/network/model.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "support/core/error.h"
#include "support/core/random.h"

namespace qubic {

void check_width(int width) {
  if (std::ranges::count(NetworkShape::kWidths, width) > 0 ||
      std::ranges::count(NetworkShape::kWideWidths, width) > 0)
    return;
  throw InputError("the width must be one of {}, or for LibTorch one of {}, not {}",
                   fmt::join(NetworkShape::kWidths, ", "),
                   fmt::join(NetworkShape::kWideWidths, ", "), width);
}

WeightLayout::WeightLayout(const Rules& rules, NetworkShape shape) {
  const int width = shape.width;
  const Vocabulary vocabulary(rules, shape.fits_any_board);
  const int line_kinds = vocabulary.line_kinds();
  const auto add = [&](std::string name, int rows, int columns, float deviation,
                       Tensor::Role role = Tensor::Role::kRows) {
    all.push_back({std::move(name), role, size, rows, columns, deviation});
    size += rows * columns;
    return all.back();
  };
  const auto add_map = [&](std::string name, float deviation) {
    return add(std::move(name), width, width, deviation, Tensor::Role::kMap);
  };
  const float unit = 1 / std::sqrt(static_cast<float>(width));
  // Messages are sums of four or so, and are added to what is there: start them small.
  const float message = unit / 6;

  line_embedding = add("line_embedding", line_kinds, width, 0.25F);
  cell_embedding = add("cell_embedding", vocabulary.cell_kinds(), width, 0.2F);
  board_embedding = add("board_embedding", vocabulary.board_inputs(), width, 0.1F);
  for (int index = 0; index < shape.blocks; ++index) {
    const auto name = [&](std::string_view part) { return fmt::format("block{}.{}", index, part); };
    Block& block = blocks.emplace_back();
    block.cells_to_line = add_map(name("cells_to_line"), message);
    if (shape.gated) block.line_gate = add(name("line_gate"), line_kinds, width, 0.7F);
    block.line_bias = add(name("line_bias"), shape.gated ? line_kinds : 1, width, 0);
    block.lines_to_cell = add_map(name("lines_to_cell"), message);
    block.mean_to_cell = add_map(name("mean_to_cell"), message);
    block.cell_bias = add(name("cell_bias"), 1, width, 0);
    if (rules.gravity || shape.fits_any_board) {
      block.above_to_cell = add_map(name("above_to_cell"), message);
      block.below_to_cell = add_map(name("below_to_cell"), message);
    }
  }
  policy = add("policy", rules.wild || shape.fits_any_board ? 2 : 1, width, message);
  if (shape.fits_any_board) hindsight = add("hindsight", kHindsightRows, width, message);
  mean_to_hidden = add_map("mean_to_hidden", unit / 2);
  max_to_hidden = add_map("max_to_hidden", unit / 2);
  hidden_bias = add("hidden_bias", 1, width, 0);
  value = add("value", 3, width, message);
  value_bias = add("value_bias", 1, 3, 0);
}

void Model::require_fit(const Rules& game) const {
  const auto require = [&](bool is_alike, std::string_view difference) {
    if (is_alike || shape.fits_any_board) return;
    throw InputError(
        "this model of {} cannot play {}: its weights come from an earlier architecture, and fit "
        "only games with the same {}. A model that you train now fits any game",
        rules.name(), game.name(), difference);
  };
  require(rules.line_length == game.line_length, "length of line");
  require(rules.gravity == game.gravity, "rule on gravity");
  require(rules.wild == game.wild, "rule on wild marks");
  require(rules.has_open_board() == game.has_open_board(), "kind of board, open or not");
  require(Vocabulary(rules, false).cell_kinds() == Vocabulary(game, false).cell_kinds(),
          "height of stack");
}

Model Model::transferred_to(const Rules& game) const {
  require_fit(game);
  Model model = *this;
  model.rules = game;
  return model;
}

std::uint64_t Model::hash() const {
  std::uint64_t hash = 0;
  for (const float weight : weights) hash = derive_seed(hash, std::bit_cast<std::uint32_t>(weight));
  if (custom) {
    for (const unsigned char byte : custom->bytes) hash = derive_seed(hash, byte);
  }
  return hash >> 1;
}

Model Model::untrained(const Rules& rules, NetworkShape shape, std::uint64_t seed) {
  Model model{.rules = rules, .shape = shape};
  Rng rng(seed);
  for (const Tensor& tensor : model.layout().all) {
    for (int i = 0; i < tensor.size(); ++i) {
      model.weights.push_back(tensor.initial_deviation * static_cast<float>(rng.normal()));
    }
  }
  return model;
}

}  // namespace qubic
