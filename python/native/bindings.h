#pragma once

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <map>
#include <memory>

#include "engine/rules/game.h"
#include "python/native/call.h"
#include "support/documents/settings.h"

// python/qubic/_native.pyi describes what these bind.

namespace qubic {

using SharedGame = std::shared_ptr<Game>;

// Python's Position, which knows its game.
struct GamePosition {
  SharedGame game;
  Position position;
};

// Config keys, as keyword arguments give them.
using Keywords = std::map<std::string, Settings::Value>;

// Throws InputError unless it is a str. A number could be an index, or a name such as a column's.
std::string move_name_in(py::handle move);

void bind_games(py::module_& module);
void bind_operations(py::module_& module);
void bind_self_play(py::module_& module);
void bind_models(py::module_& module);

}  // namespace qubic
