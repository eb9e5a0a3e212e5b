#pragma once

#include <span>

#include "engine/evaluator/evaluator.h"
#include "python/native/bindings.h"
#include "train/gradient/losses.h"

// Positions and evaluations as numpy arrays, with a row for each. All need the GIL, and the readers
// throw InputError.

namespace qubic {

// Layers, rows and columns, with the cubes before them in four dimensions.
std::span<const int> shape_of_board(const Game& game);

using Floats = py::array_t<float, py::array::c_style | py::array::forcecast>;

Floats planes_of(const Game& game, std::span<const Position> positions);
py::array_t<bool> legal_moves_of(const Game& game, std::span<const Position> positions);
Floats chances_array(std::span<const Chances> all);

// `planes`, `legal`, `policy` and `value`.
py::dict arrays_of(const Game& game, std::span<const Sample> samples);

// The game may be over in it, and the first of the axes may be left out.
Position position_in(const Game& game, const Floats& planes);

// The game is over in none of them.
std::vector<Position> positions_in(const Game& game, const Floats& planes);

void read_evaluations(const Game& game, const Floats& logits, const Floats& chances,
                      std::span<Evaluation> evaluations);

}  // namespace qubic
