#include "engine/notation/notation.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/notation/move_spelling.h"
#include "engine/notation/reachability.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

std::string coordinate_ranges(const Game& game) {
  const Rules& rules = game.rules();
  if (prints_letters(rules)) {
    return fmt::format("a column's letter (a to {}) and a row's number (1 to {})",
                       format_column(game, rules.columns - 1), rules.rows);
  }
  constexpr std::array kAxes{"cube", "layer", "row", "column"};
  const auto sides = std::span(game.board().sides()).last(rules.dimensions());
  const bool are_alike = std::ranges::count(sides, sides[0]) == std::ssize(sides);
  std::string text;
  for (std::size_t axis = 0; axis < sides.size(); ++axis) {
    text += axis == 0 ? "" : axis + 1 < sides.size() ? ", " : " and ";
    text += kAxes[kAxes.size() - sides.size() + axis];
    if (!are_alike) text += fmt::format(" (1 to {})", sides[axis]);
  }
  return are_alike ? fmt::format("{}, each from 1 to {}", text, sides[0]) : text;
}

InputError not_a_move(const Game& game, std::string_view text) {
  const Rules& rules = game.rules();
  const std::string form = rules.gravity
                               ? fmt::format("a column from {} to {}", format_column(game, 0),
                                             format_column(game, game.board().stack_count() - 1))
                               : coordinate_ranges(game);
  const Move example = game.move_at(rules.cell_count() / 2, rules.wild ? 1 : 0);
  return InputError("{} is not a move: give {}{}, like {}", quote(text), form,
                    rules.wild ? ", then x or o" : "", format_move(game, example));
}

// The cell that a move fills. Throws InputError if it cannot.
int free_cell(const Game& game, const Position& position, const MoveSpelling& move) {
  if (!game.rules().gravity) {
    if ((position.occupied() & bit(move.place)) != 0)
      throw InputError("{} is taken", format_cell(game, move.place));
    return move.place;
  }
  const Board& board = game.board();
  for (const int cell : BitsOf{board.playable(position.occupied())}) {
    if (board.stack(cell) != move.place) continue;
    if (move.level && move.level != board.level(cell)) {
      throw InputError("{0}{1} is not where the mark lands, which is {0}{2}",
                       static_cast<char>('a' + move.place), *move.level + 1, board.level(cell) + 1);
    }
    return cell;
  }
  throw InputError("column {} is full", format_column(game, move.place));
}

Position parse_cells(const Game& game, std::string_view text) {
  const Board& board = game.board();
  const std::vector<std::string_view> layers = split(text, '/');
  const bool row_by_row = board.layers() == 1 && std::ssize(layers) == board.rows() &&
                          std::ssize(layers[0]) == board.columns();
  const int layer_size = board.columns() * (row_by_row ? 1 : board.rows());
  const int layer_count = board.cubes() * board.layers();
  if (!row_by_row && std::ssize(layers) != layer_count) {
    throw InputError(
        "a {} position has {} of {} cells, but {} has {}", game.name(),
        board.layers() == 1 ? "1 layer" : fmt::format("{} layers, joined by '/',", layer_count),
        layer_size, quote(text), layers.size());
  }
  Position position;
  int cell = 0;
  for (const std::string_view layer : layers) {
    if (const std::size_t odd = layer.find_first_not_of("xo."); odd != std::string_view::npos) {
      throw InputError("a cell is x, o or '.', not {}",
                       quote(layer.substr(odd, layer.find_first_of("xo.", odd) - odd)));
    }
    if (std::ssize(layer) != layer_size) {
      throw InputError("{} {} has {} cells, but {} needs {}", row_by_row ? "row" : "layer",
                       cell / layer_size + 1, layer.size(), game.name(), layer_size);
    }
    for (const char letter : layer) {
      if (letter != '.')
        position.marks[letter == letter_of(game, Player::kFirst) ? 0 : 1] |= bit(cell);
      ++cell;
    }
  }
  return position;
}

}  // namespace

char letter_of(const Game& game, Player player) {
  return (player == Player::kFirst) == game.rules().o_moves_first ? 'o' : 'x';
}

char letter_at(const Game& game, const Position& position, int cell) {
  for (const Player player : {Player::kFirst, Player::kSecond}) {
    if ((position.of(player) & bit(cell)) != 0) return letter_of(game, player);
  }
  return '.';
}

std::string format_column(const Game& game, int column) {
  return prints_letters(game.rules()) ? std::string{static_cast<char>('a' + column)}
                                      : std::to_string(column + 1);
}

std::string layer_title(const Game& game, int cell) {
  const auto [cube, layer, row, column] = game.board().coordinates(cell);
  return game.board().cubes() > 1 ? fmt::format("Cube {}, layer {}", cube + 1, layer + 1)
                                  : fmt::format("Layer {}", layer + 1);
}

std::string format_cell(const Game& game, int cell) {
  const Coordinates at = game.board().coordinates(cell);
  if (is_drawn_on_lines(game)) return format_column(game, at[3]) + std::to_string(at[2] + 1);
  std::vector<int> numbers;
  for (const int number : std::span(at).last(game.rules().dimensions()))
    numbers.push_back(number + 1);
  return fmt::format("{}", fmt::join(numbers, has_long_coordinates(game.rules()) ? "-" : ""));
}

std::string format_move(const Game& game, Move move) {
  const int cell = game.cell_of(move);
  std::string text = game.rules().gravity ? format_column(game, game.board().stack(cell))
                                          : format_cell(game, cell);
  if (game.rules().wild) text += game.mark_of(move) == 0 ? 'x' : 'o';
  return text;
}

std::vector<std::string> move_names(const Game& game, std::span<const Move> moves) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(format_move(game, move));
  return names;
}

std::string line_text(const Game& game, std::span<const Move> moves) {
  std::vector<std::string> names = move_names(game, moves);
  for (std::size_t reply = 1; reply < names.size(); reply += 2)
    names[reply] = fmt::format("({})", names[reply]);
  return fmt::format("{}", fmt::join(names, " "));
}

std::string format_moves(const Game& game, std::span<const Move> moves) {
  return fmt::format("{}", fmt::join(move_names(game, moves), " "));
}

std::string format_value(std::optional<Outcome> value) {
  if (!value) return "unknown";
  return value == Outcome::kWin ? "win" : value == Outcome::kDraw ? "draw" : "loss";
}

std::string format_position(const Game& game, const Position& position) {
  const int layer_size = game.board().rows() * game.board().columns();
  std::string text;
  for (const int cell : BitsOf{game.board().all_cells()}) {
    if (cell > 0 && cell % layer_size == 0) text += '/';
    text += letter_at(game, position, cell);
  }
  return text + ' ' + letter_of(game, position.mover());
}

Move parse_move(const Game& game, const Position& position, std::string_view text) {
  if (game.outcome(position)) throw InputError("{} comes after the game's end", quote(text));
  const std::optional<MoveSpelling> move = spelling_of(game, text);
  if (!move) throw not_a_move(game, text);
  return game.move_at(free_cell(game, position, *move), move->mark);
}

Position parse_position(const Game& game, std::string_view text) {
  const std::string typed = keyword(text);
  const std::vector<std::string_view> parts = words(typed);
  if (parts.empty() || parts.size() > 2 ||
      (parts.size() == 2 && parts[1] != "x" && parts[1] != "o")) {
    throw InputError("{} is not a position: give the cells, a space, and x or o to move",
                     quote(text));
  }
  const Position position = parse_cells(game, parts[0]);
  check_reachable(game, position);
  const char mover = letter_of(game, position.mover());
  if (parts.size() == 2 && parts[1][0] != mover) {
    throw InputError("impossible position: after {} marks it is {}'s turn", position.ply(), mover);
  }
  return position;
}

Position parse_unfinished_position(const Game& game, std::string_view text) {
  const Position position = parse_position(game, text);
  if (game.outcome(position)) throw InputError("the game is already over in this position");
  return position;
}

}  // namespace qubic
