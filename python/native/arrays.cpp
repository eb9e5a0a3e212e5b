#include "python/native/arrays.h"

#include <fmt/ranges.h>

#include <cmath>

#include "support/core/error.h"

namespace qubic {
namespace {

using Shape = std::vector<py::ssize_t>;

Shape planes_shape(const Game& game, py::ssize_t rows) {
  Shape shape{rows, 2};
  for (const int side : shape_of_board(game)) shape.push_back(side);
  return shape;
}

void expect_shape(std::string_view name, const Floats& array, const Shape& expected) {
  const Shape shape(array.shape(), array.shape() + array.ndim());
  if (shape != expected) {
    throw InputError("expected {} of shape ({}), but got ({})", name, fmt::join(expected, ", "),
                     fmt::join(shape, ", "));
  }
}

// Under wild, marks have no owner, and x comes first.
int first_plane_of(const Game& game, int ply) { return game.rules().wild ? 0 : ply % 2; }

Position read_planes(const Game& game, const float* next) {
  Position position;
  for (Bitboard& marks : position.marks) {
    for (int cell = 0; cell < game.board().cell_count(); ++cell, ++next) {
      if (*next != 0 && *next != 1)
        throw InputError("expected planes of 0 and 1, but got {}", *next);
      if (*next == 1) marks |= bit(cell);
    }
  }
  if (first_plane_of(game, position.ply()) == 1) std::swap(position.marks[0], position.marks[1]);
  return position;
}

Chances checked_chances(std::span<const float> row) {
  constexpr float kRoundingOfHalfPrecision = 0.02F;
  constexpr float kRoundingOfFloats = 1e-5F;
  const float sum = row[0] + row[1] + row[2];
  const float error = std::abs(sum - 1);
  if (std::isnan(sum) || error > kRoundingOfHalfPrecision ||
      std::ranges::min(row) < -kRoundingOfFloats) {
    throw InputError(
        "expected chances of a win, a draw and a loss that sum to 1, with none negative or NaN, "
        "but got ({})",
        fmt::join(row, ", "));
  }
  const float scale = error > kRoundingOfFloats ? sum : 1;
  return {std::max(row[0], 0.0F) / scale, std::max(row[1], 0.0F) / scale};
}

}  // namespace

std::span<const int> shape_of_board(const Game& game) {
  return std::span(game.board().sides()).last(std::max(3, game.rules().dimensions()));
}

Floats planes_of(const Game& game, std::span<const Position> positions) {
  Floats planes(planes_shape(game, std::ssize(positions)));
  float* plane = planes.mutable_data();
  std::fill_n(plane, planes.size(), 0);
  for (const Position& position : positions) {
    const int first = first_plane_of(game, position.ply());
    for (const int side : {first, 1 - first}) {
      for (const int cell : BitsOf{position.marks[side]}) plane[cell] = 1;
      plane += game.board().cell_count();
    }
  }
  return planes;
}

py::array_t<bool> legal_moves_of(const Game& game, std::span<const Position> positions) {
  py::array_t<bool> legal(Shape{std::ssize(positions), game.move_count()});
  bool* row = legal.mutable_data();
  std::fill_n(row, legal.size(), false);
  for (const Position& position : positions) {
    for (const Move move : game.legal_moves(position)) row[move.index()] = true;
    row += game.move_count();
  }
  return legal;
}

Floats chances_array(std::span<const Chances> all) {
  Floats array(Shape{std::ssize(all), 3});
  for (float* next = array.mutable_data(); const Chances& chances : all) {
    for (const float chance : {chances.win, chances.draw, std::max(chances.loss(), 0.0F)})
      *next++ = chance;
  }
  return array;
}

py::dict arrays_of(const Game& game, std::span<const Sample> samples) {
  std::vector<Position> positions;
  std::vector<Chances> targets;
  Floats policy(Shape{std::ssize(samples), game.move_count()});
  float* row = policy.mutable_data();
  std::fill_n(row, policy.size(), 0);
  for (const Sample& sample : samples) {
    positions.push_back(sample.position);
    targets.push_back(sample.chances);
    for (const auto [move, share] : sample.policy.shares()) row[move.index()] = share;
    row += game.move_count();
  }
  return py::dict(py::arg("planes") = planes_of(game, positions),
                  py::arg("legal") = legal_moves_of(game, positions), py::arg("policy") = policy,
                  py::arg("value") = chances_array(targets));
}

Position position_in(const Game& game, const Floats& planes) {
  Shape shape = planes_shape(game, 1);
  if (planes.ndim() != std::ssize(shape)) shape.erase(shape.begin());
  expect_shape("planes", planes, shape);
  const Position position = read_planes(game, planes.data());
  if (!game.is_well_formed(position))
    throw InputError("these planes are of no position of {}. {}", game.name(),
                     game.rules().wild ? "The first is for x, and the second for o"
                                       : "The first has the marks of the side to move");
  return position;
}

std::vector<Position> positions_in(const Game& game, const Floats& planes) {
  expect_shape("planes", planes, planes_shape(game, planes.ndim() > 0 ? planes.shape(0) : 1));
  std::vector<Position> positions;
  for (py::ssize_t row = 0; row < planes.shape(0); ++row) {
    const Position& position = positions.emplace_back(read_planes(game, planes.data(row)));
    if (!game.is_well_formed(position) || game.outcome(position))
      throw InputError("expected planes of unfinished positions of {}", game.name());
  }
  return positions;
}

void read_evaluations(const Game& game, const Floats& logits, const Floats& chances,
                      std::span<Evaluation> evaluations) {
  constexpr float kLargestLogit = 1e30F;  // A mask of minus infinity is welcome.
  expect_shape("logits", logits, {std::ssize(evaluations), game.move_count()});
  expect_shape("chances", chances, {std::ssize(evaluations), 3});
  const float* logit = logits.data();
  for (const float* row = chances.data(); Evaluation& evaluation : evaluations) {
    for (int move = 0; move < game.move_count(); ++move, ++logit) {
      if (std::isnan(*logit) || *logit > kLargestLogit)
        throw InputError("expected logits with no NaN or infinity, but got {} for move {}", *logit,
                         move);
      evaluation.logits.values[move] = std::max(*logit, -kLargestLogit);
    }
    evaluation.chances = checked_chances({std::exchange(row, row + 3), 3});
  }
}

}  // namespace qubic
