#include "api/engines/gomocup_engine.h"

#include <utility>

#include "eval/agents/referee.h"
#include "eval/outside_engines/gomocup_protocol.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/core/version.h"

namespace qubic {

bool GomocupEngine::handle(std::string_view line) {
  line = trim(line);
  if (line.empty()) return true;
  const std::string_view first_word = words(line)[0];
  const std::string command = lower_case(first_word);
  if (command == "end") return false;
  try {
    if (board_ && command != "done") {
      read_stone(line);
    } else {
      dispatch(command, trim(line.substr(first_word.size())));
    }
  } catch (const InputError& error) {
    report_error(error.what());
  }
  return true;
}

void GomocupEngine::dispatch(const std::string& command, std::string_view argument) {
  if (command == "info") return limits_.read_info(argument);
  if (command == "start") return start(argument, argument);
  if (command == "restart") return restart();
  if (command == "takeback") return take_back(argument);
  if (command == "rectstart") {
    const std::vector<std::string_view> sides = split(argument, ',');
    if (sides.size() != 2) throw InputError("expected RECTSTART WIDTH,HEIGHT");
    start(sides[0], sides[1]);
  } else if (command == "begin") {
    if ((session().stones.own | session().stones.opposing) != 0)
      throw InputError("BEGIN needs an empty board; send RESTART first");
    move_after({});
  } else if (command == "turn") {
    const Stones& stones = session().stones;
    move_after({stones.own, stones.opposing | free_point(stones, argument)});
  } else if (command == "board") {
    board_ = BoardBeingRead();
  } else if (command == "done" && board_) {
    const BoardBeingRead board = *std::exchange(board_, std::nullopt);
    if (board.mistake) throw InputError("{}", *board.mistake);
    move_after(board.stones);
  } else if (command == "about") {
    send_(
        fmt::format(R"(name="qubic", version="{}", author="the qubic authors")", qubic_version()));
  } else {
    send_("UNKNOWN command " + quote(command));
  }
}

void GomocupEngine::start(std::string_view columns, std::string_view rows) {
  // After a refusal, no move may be made on the board of an earlier game.
  std::unique_ptr<Session> earlier = std::move(session_);
  const Rules rules =
      gomocup_rules(parse_integer(columns, 1, kMaxCells), parse_integer(rows, 1, kMaxCells));
  limits_.require_playable();
  session_ = earlier && earlier->game.rules() == rules
                 ? std::move(earlier)
                 : std::make_unique<Session>(agents_, rules, spec_);
  restart();
}

void GomocupEngine::restart() {
  session().stones = {};
  session().agent->new_game(seed_);
  limits_.start_game();
  send_("OK");
}

void GomocupEngine::read_stone(std::string_view line) {
  try {
    const std::size_t comma = line.rfind(',');
    const std::string_view owner =
        comma == std::string_view::npos ? "" : trim(line.substr(comma + 1));
    if (owner != "1" && owner != "2")
      throw InputError("expected X,Y,1 or X,Y,2, or DONE, got {}", quote(line));
    Stones& stones = board_->stones;
    (owner == "1" ? stones.own : stones.opposing) |= free_point(stones, line.substr(0, comma));
  } catch (const InputError& error) {
    if (!board_->mistake) board_->mistake = error.what();
  }
}

void GomocupEngine::take_back(std::string_view point) {
  Stones& stones = session().stones;
  const Bitboard cell = bit(parse_gomocup_point(session().game, point));
  if (((stones.own | stones.opposing) & cell) == 0)
    throw InputError("there is no stone on {}", quote(point));
  stones = {stones.own & ~cell, stones.opposing & ~cell};
  send_("OK");
}

void GomocupEngine::move_after(Stones stones) {
  limits_.require_playable();
  const int behind = count_of(stones.opposing) - count_of(stones.own);
  if (behind != 0 && behind != 1) {
    throw InputError("the players cannot have taken turns: I have {} and the opponent has {}",
                     counted(count_of(stones.own), "stone"), count_of(stones.opposing));
  }
  const History history(session().game, behind == 0 ? Position{{stones.own, stones.opposing}}
                                                    : Position{{stones.opposing, stones.own}});
  if (history.is_over()) throw InputError("the game is over");

  Limits limits = limits_.for_move(history, session().factory.traits.own_limit);
  limits.monitor = monitor_;
  const Turn turn = ask_for_move(*session().agent, history, limits);
  limits_.charge(turn.cost.seconds);
  session().stones = {stones.own | bit(turn.move.index()), stones.opposing};
  send_(gomocup_point(session().game, turn.move.index()));
}

GomocupEngine::Session& GomocupEngine::session() const {
  if (!session_) throw InputError("no game has begun; send START 15 first");
  return *session_;
}

Bitboard GomocupEngine::free_point(const Stones& stones, std::string_view point) const {
  const Bitboard cell = bit(parse_gomocup_point(session().game, point));
  if (((stones.own | stones.opposing) & cell) != 0) throw InputError("{} is taken", quote(point));
  return cell;
}

void GomocupEngine::report_error(std::string_view message) { send_("ERROR " + printable(message)); }

}  // namespace qubic
