#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "eval/pictures/board_figure.h"
#include "eval/pictures/board_view.h"
#include "python/native/arrays.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

GamePosition read_game_position(const SharedGame& game, const std::string& text) {
  if (text.size() > kLongestLine) throw InputError("it is too long to be a position");
  return {game, read_history(*game, text).position()};
}

std::string notation_of(const GamePosition& at) { return format_position(*at.game, at.position); }

std::string board_text(const GamePosition& at) {
  std::string text = to_text(draw_marks(History(*at.game, at.position), {false, Layout::kStacked}));
  text.pop_back();
  return text;
}

Move move_named(const GamePosition& at, py::handle move) {
  if (at.game->outcome(at.position)) throw InputError("the game is over");
  return parse_move(*at.game, at.position, move_name_in(move));
}

// Not pybind11's conversion, which would round a float of numpy's or PyTorch's down.
std::string name_of_move(const Game& game, py::handle number) {
  const py::ssize_t index = PyNumber_AsSsize_t(number.ptr(), nullptr);
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (index < 0 || index >= game.move_count() ||
      game.cell_of(Move(static_cast<int>(index))) >= game.board().cell_count())
    throw InputError("{} has no move of index {}", game.name(), index);
  return format_move(game, Move(static_cast<int>(index)));
}

std::vector<std::vector<int>> lines_of(const Game& game) {
  std::vector<std::vector<int>> lines;
  for (const Bitboard line : game.board().lines()) {
    lines.emplace_back();
    for (const int cell : BitsOf{line}) lines.back().push_back(cell);
  }
  return lines;
}

void bind_game(py::class_<Game, SharedGame>& type) {
  type.def(py::init<std::string_view>(), py::arg("name") = "qubic")
      .def_property_readonly("name", &Game::name)
      .def_property_readonly("move_count", &Game::move_count)
      .def_property_readonly("shape",
                             [](const Game& game) {
                               const std::span<const int> sides = shape_of_board(game);
                               return py::tuple(py::cast(std::vector(sides.begin(), sides.end())));
                             })
      .def_property_readonly("gravity", [](const Game& game) { return game.rules().gravity; })
      .def_property_readonly("wild", [](const Game& game) { return game.rules().wild; })
      .def_property_readonly("lines", lines_of)
      .def("position", read_game_position, py::arg("text") = "",
           "Reads a position, a list of moves, or both.")
      .def(
          "position_from",
          [](const SharedGame& game, py::handle planes) {
            const py::object as_floats = py::module_::import("qubic._arrays").attr("as_floats");
            return GamePosition{game, position_in(*game, as_floats("planes", planes))};
          },
          py::arg("planes"), "The position of one row of planes.")
      .def("move_name", name_of_move, py::arg("index"))
      .def("__str__", &Game::name)
      .def("__repr__", [](const Game& game) { return fmt::format("Game('{}')", game.name()); })
      .def(
          "__eq__", [](const Game& one, const Game& other) { return one.rules() == other.rules(); },
          py::is_operator())
      .def("__hash__", [](const Game& game) { return std::hash<std::string>()(game.name()); })
      .def("__reduce__", [](const Game& game) {
        return py::make_tuple(py::type::of<Game>(), py::make_tuple(game.name()));
      });
}

void bind_position(py::class_<GamePosition>& type) {
  using At = const GamePosition&;
  type.def(py::init(&read_game_position), py::arg("game").none(false), py::arg("text") = "")
      .def_readonly("game", &GamePosition::game)
      .def_property_readonly("ply", [](At at) { return at.position.ply(); })
      .def_property_readonly("mover",
                             [](At at) { return letter_of(*at.game, at.position.mover()); })
      .def_property_readonly("outcome",
                             [](At at) {
                               const std::optional<Outcome> outcome = at.game->outcome(at.position);
                               return outcome ? std::optional(format_value(outcome)) : std::nullopt;
                             })
      .def("legal_moves",
           [](At at) {
             const MoveSet moves =
                 at.game->outcome(at.position) ? MoveSet() : at.game->legal_moves(at.position);
             return move_names(*at.game, moves.to_vector());
           })
      .def(
          "play",
          [](At at, py::handle move) {
            return GamePosition{at.game, at.game->play(at.position, move_named(at, move))};
          },
          py::arg("move"), "The position after the move.")
      .def(
          "move_index", [](At at, py::handle move) { return move_named(at, move).index(); },
          py::arg("move"))
      .def(
          "arrays",
          [](At at) {
            if (at.game->outcome(at.position)) throw InputError("the game is over");
            return py::make_tuple(planes_of(*at.game, {&at.position, 1}),
                                  legal_moves_of(*at.game, {&at.position, 1}));
          },
          "A batch of one for an evaluator: (planes, legal).")
      .def_property_readonly(
          "planes",
          [](At at) -> py::object { return planes_of(*at.game, {&at.position, 1})[py::int_(0)]; })
      .def("board", board_text, "The board as the console draws it.")
      .def("_repr_svg_", [](At at) { return position_figure(*at.game, at.position); })
      .def("__str__", notation_of)
      .def("__repr__",
           [](At at) {
             return fmt::format("Game('{}').position('{}')\n{}", at.game->name(), notation_of(at),
                                board_text(at));
           })
      .def(
          "__eq__",
          [](At one, At other) {
            return one.game->rules() == other.game->rules() && one.position == other.position;
          },
          py::is_operator())
      .def("__hash__", [](At at) { return at.position.hash(); })
      .def("__reduce__", [](At at) {
        return py::make_tuple(py::type::of<GamePosition>(),
                              py::make_tuple(at.game, notation_of(at)));
      });
}

}  // namespace

std::string move_name_in(py::handle move) {
  if (py::isinstance<py::str>(move)) return py::str(move);
  throw InputError(
      "expected a move's name as a str, but got {} of type {}; game.move_name(index) gives the "
      "name for an index, such as an argmax",
      shortened(std::string(py::str(move)), 60), Py_TYPE(move.ptr())->tp_name);
}

void bind_games(py::module_& module) {
  py::class_<Game, SharedGame> game(module, "Game", "The rules of a named game or a grid.");
  py::class_<GamePosition> position(module, "Position", "An immutable position of a game.");
  bind_game(game);
  bind_position(position);
}

}  // namespace qubic
