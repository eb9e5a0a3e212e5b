#include "engine/rules/notation.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "engine/rules/reachability.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::string_view kCoordinateSeparators = " \t,()";

bool all_digits(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return std::isdigit(letter) != 0; });
}

InputError not_a_move(const Game& game, std::string_view text) {
  const Rules& rules = game.rules();
  const std::string form = rules.gravity
                               ? fmt::format("a column from 1 to {}", game.board().stack_count())
                               : fmt::format("{}row and column, each from 1 to {}",
                                             rules.dimensions == 3 ? "layer, " : "", rules.size);
  const int example = game.board().cell_count() / 2 + (rules.wild ? Move::kSecondMarkOffset : 0);
  return InputError("{} is not a move: give {}{}, like {}", quote(text), form,
                    rules.wild ? ", then x or o" : "", format_move(game, Move(example)));
}

std::optional<int> parse_stack(const Game& game, const Position& position,
                               std::string_view digits) {
  const Board& board = game.board();
  const int stack = digits.size() <= 2 ? std::stoi(std::string(digits)) - 1 : -1;
  if (stack < 0 || stack >= board.stack_count()) return std::nullopt;
  for (const int cell : BitsOf{board.playable(position.occupied())}) {
    if (board.stack(cell) == stack) return cell;
  }
  throw InputError("column {} is full", stack + 1);
}

std::optional<int> parse_cell(const Game& game, const Position& position, std::string_view digits) {
  if (std::ssize(digits) != game.rules().dimensions) return std::nullopt;
  Coordinates at{};
  std::transform(digits.rbegin(), digits.rend(), at.rbegin(), [](char d) { return d - '1'; });
  const std::optional<int> cell = game.board().cell_at(at);
  if (cell && (position.occupied() & bit(*cell)) != 0) throw InputError("{} is taken", digits);
  return cell;
}

Position parse_cells(const Game& game, std::string_view text) {
  const Board& board = game.board();
  const int layer_size = board.size() * board.size();
  const std::vector<std::string_view> layers = split(text, '/');
  if (std::ssize(layers) != board.layers()) {
    throw InputError(
        "a {} position has {} of {} cells, but {} has {}", game.name(),
        board.layers() == 1 ? "1 layer" : fmt::format("{} layers, joined by '/',", board.layers()),
        layer_size, quote(text), layers.size());
  }
  Position position;
  int cell = 0;
  for (const std::string_view layer : layers) {
    if (const std::size_t odd = layer.find_first_not_of("xo."); odd != std::string_view::npos) {
      throw InputError("a cell is x, o or '.', not {}", quote(layer.substr(odd, 1)));
    }
    if (std::ssize(layer) != layer_size) {
      throw InputError("layer {} has {} cells, but {} needs {}", cell / layer_size + 1,
                       layer.size(), game.name(), layer_size);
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
  std::string text;
  for (int axis = 3 - game.rules().dimensions; axis < 3; ++axis) {
    text += static_cast<char>('1' + at[axis]);
  }
  return text;
}

std::string format_move(const Game& game, Move move) {
  const int cell = game.cell_of(move);
  std::string text =
      game.rules().gravity ? std::to_string(game.board().stack(cell) + 1) : format_cell(game, cell);
  if (game.rules().wild) text += move.index() == cell ? 'x' : 'o';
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
  const int layer_size = game.board().size() * game.board().size();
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
  int mark_offset = 0;
  if (game.rules().wild) {
    if (!typed.ends_with('x') && !typed.ends_with('o')) throw not_a_move(game, text);
    if (typed.back() == 'o') mark_offset = Move::kSecondMarkOffset;
    typed.pop_back();
  }
  const std::vector<std::string_view> numbers = words(typed, kCoordinateSeparators);
  std::string digits;
  for (const std::string_view number : numbers) digits += number;
  const bool one_number_a_coordinate = !game.rules().gravity && numbers.size() == digits.size();
  if (digits.empty() || !all_digits(digits) || (numbers.size() > 1 && !one_number_a_coordinate)) {
    throw not_a_move(game, text);
  }
  const std::optional<int> cell = game.rules().gravity ? parse_stack(game, position, digits)
                                                       : parse_cell(game, position, digits);
  if (!cell) throw not_a_move(game, text);
  return Move(*cell + mark_offset);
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
