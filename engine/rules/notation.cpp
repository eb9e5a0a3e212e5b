#include "engine/rules/notation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "engine/rules/reachability.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kCoordinateSeparators = " \t,()-";

bool all_digits(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return std::isdigit(letter) != 0; });
}

std::string coordinate_ranges(const Rules& rules) {
  if (rules.columns == rules.rows && rules.height() == rules.rows)
    return fmt::format("{}row and column, each from 1 to {}", rules.layers > 1 ? "layer, " : "",
                       rules.rows);
  return fmt::format("{}row (1 to {}) and column (1 to {})",
                     rules.layers > 1 ? fmt::format("layer (1 to {}), ", rules.layers) : "",
                     rules.rows, rules.columns);
}

InputError not_a_move(const Game& game, std::string_view text) {
  const Rules& rules = game.rules();
  const std::string form = rules.gravity
                               ? fmt::format("a column from 1 to {}", game.board().stack_count())
                               : coordinate_ranges(rules);
  const Move example = game.move_at(rules.cell_count() / 2, rules.wild ? 1 : 0);
  return InputError("{} is not a move: give {}{}, like {}", quote(text), form,
                    rules.wild ? ", then x or o" : "", format_move(game, example));
}

// A move's numbers, from 0. Coordinates of one digit each may run together.
std::vector<int> numbers_in(const Rules& rules, std::string_view text) {
  std::vector<int> numbers;
  const std::vector<std::string_view> parts = words(text, kCoordinateSeparators);
  for (const std::string_view digits : parts) {
    if (digits.size() > 3 || !all_digits(digits) || text.starts_with('-')) return {};
    if (rules.gravity || parts.size() > 1) {
      numbers.push_back(std::stoi(std::string(digits)) - 1);
    } else {
      for (const char digit : digits) numbers.push_back(digit - '1');
    }
  }
  return numbers;
}

std::optional<int> parse_stack(const Game& game, const Position& position,
                               const std::vector<int>& numbers) {
  const Board& board = game.board();
  const int stack = numbers.size() == 1 ? numbers[0] : -1;
  if (stack < 0 || stack >= board.stack_count()) return std::nullopt;
  for (const int cell : BitsOf{board.playable(position.occupied())}) {
    if (board.stack(cell) == stack) return cell;
  }
  throw InputError("column {} is full", stack + 1);
}

std::optional<int> parse_cell(const Game& game, const Position& position,
                              const std::vector<int>& numbers) {
  if (std::ssize(numbers) != game.rules().dimensions()) return std::nullopt;
  Coordinates at{};
  std::ranges::copy_backward(numbers, at.end());
  const std::optional<int> cell = game.board().cell_at(at);
  if (cell && (position.occupied() & bit(*cell)) != 0)
    throw InputError("{} is taken", format_cell(game, *cell));
  return cell;
}

Position parse_cells(const Game& game, std::string_view text) {
  const Board& board = game.board();
  const std::vector<std::string_view> layers = split(text, '/');
  const bool row_by_row = board.layers() == 1 && std::ssize(layers) == board.rows() &&
                          std::ssize(layers[0]) == board.columns();
  const int layer_size = board.columns() * (row_by_row ? 1 : board.rows());
  if (!row_by_row && std::ssize(layers) != board.layers()) {
    throw InputError(
        "a {} position has {} of {} cells, but {} has {}", game.name(),
        board.layers() == 1 ? "1 layer" : fmt::format("{} layers, joined by '/',", board.layers()),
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

std::string format_cell(const Game& game, int cell) {
  const Coordinates at = game.board().coordinates(cell);
  std::vector<int> numbers;
  for (int axis = 3 - game.rules().dimensions(); axis < 3; ++axis) numbers.push_back(at[axis] + 1);
  return fmt::format("{}", fmt::join(numbers, has_long_coordinates(game.rules()) ? "-" : ""));
}

std::string format_move(const Game& game, Move move) {
  const int cell = game.cell_of(move);
  std::string text =
      game.rules().gravity ? std::to_string(game.board().stack(cell) + 1) : format_cell(game, cell);
  if (game.rules().wild) text += game.mark_of(move) == 0 ? 'x' : 'o';
  return text;
}

std::vector<std::string> move_names(const Game& game, std::span<const Move> moves) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(format_move(game, move));
  return names;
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
  std::string typed = keyword(text);
  int mark = 0;
  if (game.rules().wild) {
    if (!typed.ends_with('x') && !typed.ends_with('o')) throw not_a_move(game, text);
    if (typed.back() == 'o') mark = 1;
    typed.pop_back();
  }
  const std::vector<int> numbers = numbers_in(game.rules(), typed);
  const std::optional<int> cell = game.rules().gravity ? parse_stack(game, position, numbers)
                                                       : parse_cell(game, position, numbers);
  if (!cell) throw not_a_move(game, text);
  return game.move_at(*cell, mark);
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
