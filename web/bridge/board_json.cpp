#include "web/bridge/board_json.h"

#include "engine/notation/notation.h"
#include "play/coach/advice.h"
#include "play/coach/puzzle.h"
#include "play/levels/levels.h"
#include "web/bridge/requests.h"

namespace qubic {
namespace {

Json cells_json(Bitboard cells) {
  Json list = Json::array();
  for (const int cell : BitsOf{cells}) list.push_back(cell);
  return list;
}

Json threats_json(const Game& game, const Position& position) {
  Json threats = Json::array();
  for (const Player side : {Player::kFirst, Player::kSecond}) {
    for (const auto& [held, gaps, is_urgent] : open_lines(game, position, side)) {
      if (has_several(gaps)) break;
      threats.push_back({{"side", side_name(game, side)},
                         {"cells", cells_json(held | gaps)},
                         {"gap", cells_json(gaps)[0]}});
    }
  }
  return threats;
}

Json finished_lines_json(const Game& game, const Position& position) {
  Json lines = Json::array();
  for (const Bitboard line : game.board().lines()) {
    if ((line & ~position.marks[0]) == 0 || (line & ~position.marks[1]) == 0)
      lines.push_back({{"cells", cells_json(line)}, {"direction", direction_of(game, line)}});
  }
  return lines;
}

Json result_json(const History& history) {
  const std::optional<Outcome> outcome = history.outcome_for(Player::kFirst);
  if (!outcome) return nullptr;
  if (outcome == Outcome::kDraw) return "draw";
  return side_name(history.game(), outcome == Outcome::kWin ? Player::kFirst : Player::kSecond);
}

}  // namespace

std::string side_name(const Game& game, Player side) { return {letter_of(game, side)}; }

Json step_json(const Game& game, Move move, Player mover) {
  const Player marks_owner = game.rules().wild ? static_cast<Player>(game.mark_of(move)) : mover;
  return {{"name", format_move(game, move)},
          {"cell", game.cell_of(move)},
          {"mark", side_name(game, marks_owner)},
          {"side", side_name(game, mover)}};
}

Json steps_json(const Game& game, const Position& start, std::span<const Move> moves) {
  Json steps = Json::array();
  for (Player mover = start.mover(); const Move move : moves)
    steps.push_back(step_json(game, move, std::exchange(mover, other(mover))));
  return steps;
}

Json view_json(const History& history) {
  const Game& game = history.game();
  const Position& position = history.position();
  Json marks = Json::array();
  for (const int cell : BitsOf{game.board().all_cells()}) {
    const char letter = letter_at(game, position, cell);
    marks.push_back(letter == '.' ? Json() : Json(std::string{letter}));
  }
  Json legal = Json::array();
  for (const Move move : history.is_over() ? MoveSet() : game.legal_moves(position))
    legal.push_back(step_json(game, move, position.mover()));
  return {{"start", history.start() == Position() ? "" : format_position(game, history.start())},
          {"steps", steps_json(game, history.start(), history.moves())},
          {"position", format_position(game, position)},
          {"marks", marks},
          {"mover", side_name(game, position.mover())},
          {"legal", legal},
          {"result", result_json(history)},
          {"finished", finished_lines_json(game, position)},
          {"threats", history.is_over() ? Json::array() : threats_json(game, position)}};
}

Json describe_position(const PageRequest& request) { return view_json(request.history()); }

Json describe_game(const PageRequest& request) {
  const Game& game = request.game;
  const Board& board = game.board();
  Json cells = Json::array();
  for (const int cell : BitsOf{board.all_cells()}) {
    const auto [cube, layer, row, column] = board.coordinates(cell);
    cells.push_back({{"name", format_cell(game, cell)},
                     {"at", {cube * board.layers() + layer, row, column}},
                     {"stack", game.rules().gravity ? board.stack(cell) : cell}});
  }
  Json lines = Json::array();
  for (const Bitboard line : board.lines()) lines.push_back(cells_json(line));
  Json column_names = Json::array();
  for (int column = 0; column < board.columns(); ++column)
    column_names.push_back(format_column(game, column));
  Json opponents = Json::array();
  for (const Catalogue::Opponent& opponent : request.catalogue.opponents_in(game.rules()))
    opponents.push_back(opponent.name);
  Json level_specs = Json::array();
  for (int level = 1; level <= kTopLevel; ++level)
    level_specs.push_back(level_spec(std::to_string(level)));
  return {{"name", game.name()},
          {"rule", rule_of(game)},
          {"turn_rule", turn_rule_of(game)},
          {"titles",
           {{side_name(game, Player::kFirst), title_of(game, Player::kFirst)},
            {side_name(game, Player::kSecond), title_of(game, Player::kSecond)}}},
          {"first", side_name(game, Player::kFirst)},
          {"cubes", board.cubes()},
          {"layers", board.layers()},
          {"rows", board.rows()},
          {"columns", board.columns()},
          {"gravity", game.rules().gravity},
          {"wild", game.rules().wild},
          {"line_length", game.rules().line_length},
          {"misere", game.rules().misere},
          {"wrap", game.rules().wrap},
          {"on_lines", is_drawn_on_lines(game)},
          {"column_names", column_names},
          {"cells", cells},
          {"lines", lines},
          {"level_specs", level_specs},
          {"opponents", opponents},
          {"themes", theme_names()},
          {"difficulties", difficulty_names()}};
}

}  // namespace qubic
