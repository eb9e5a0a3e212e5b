#include "eval/outside_engines/gomocup_agent.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <thread>

#include "eval/outside_engines/gomocup_protocol.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

bool is_complaint(const EngineConnection::Words& line) {
  return keyword(line[0]) == "error" || keyword(line[0]) == "unknown";
}

std::string joined(std::span<const std::string_view> words) {
  return fmt::format("{}", fmt::join(words, " "));
}

// Engines take a time of 0 for no limit, or for no search.
std::int64_t milliseconds_for_engine(double seconds) {
  return std::clamp<std::int64_t>(std::llround(1000 * seconds), 1, kEndlessMilliseconds - 1);
}

// The marks in an order in which they can have been played, which some engines rely on.
std::vector<Move> moves_leading_to(const History& history) {
  const std::array sides{MoveSet(history.start().marks[0]), MoveSet(history.start().marks[1])};
  std::vector<Move> moves;
  for (int ply = 0; ply < history.start().ply(); ++ply) moves.push_back(sides[ply % 2][ply / 2]);
  moves.insert(moves.end(), history.moves().begin(), history.moves().end());
  return moves;
}

}  // namespace

AgentFactory GomocupAgent::load(const std::shared_ptr<ProtocolLog>& log, const Game& game,
                                Spec& spec) {
  const Rules& rules = game.rules();
  if (rules != Rules{rules.columns, rules.rows, 1, 5}) {
    throw InputError("Gomocup's engines play five in a row on a flat board, such as gomoku, not {}",
                     game.name())
        .with_remedy("see", "game");
  }
  std::optional<Budget> own_limit;
  if (const auto movetime = spec.real("movetime", 1, 86'400'000))
    own_limit = Budget{.seconds = *movetime / 1000};
  const Setup setup = Setup::read(spec, own_limit, log);
  AgentFactory factory =
      setup.factory([&game, setup] { return std::make_unique<GomocupAgent>(game, setup); });
  factory.traits.is_limited_by_time_alone = true;
  return factory;
}

std::optional<std::string> GomocupAgent::refusal_of(const std::string& command,
                                                    const Monitor& monitor) {
  std::optional<std::string> refusal;
  const auto is_reply = [&](const EngineConnection::Words& line) {
    if (is_complaint(line)) refusal = joined(line);
    return refusal || keyword(line[0]) == "ok";
  };
  engine().send(command);
  await_reply({"OK", is_reply}, monitor);
  return refusal;
}

void GomocupAgent::greet(const Monitor& monitor) {
  const Board& board = game().board();
  const std::string command = board.columns() == board.rows()
                                  ? fmt::format("START {}", board.rows())
                                  : fmt::format("RECTSTART {},{}", board.columns(), board.rows());
  if (const std::optional<std::string> refusal = refusal_of(command, monitor))
    throw InputError("it answered '{}' with {}", command, quote(*refusal));
  engines_board_ = {};
  limits_sent_.clear();
}

// An engine may print its move just before it listens again. Rapfi drops what arrives in between.
void GomocupAgent::let_it_settle() const {
  constexpr double kSeconds = 0.01;
  std::this_thread::sleep_for(std::chrono::duration<double>(kSeconds - since_its_move_.seconds()));
}

void GomocupAgent::announce_game(const Monitor& monitor) {
  let_it_settle();
  match_seconds_.reset();
  clear_board(monitor);
}

// An engine need not know RESTART. It then gets a new process.
void GomocupAgent::clear_board(const Monitor& monitor) {
  if (engines_board_ != Position() && refusal_of("RESTART", monitor)) start(monitor);
  engines_board_ = {};
  limits_sent_.clear();
}

void GomocupAgent::get_ready(const History& history, const Limits& limits) {
  let_it_settle();
  if (!lacks_only_last_move(history)) clear_board(limits.monitor);
  send_limits(limits, history.position().mover());
}

bool GomocupAgent::lacks_only_last_move(const History& history) const {
  return !history.moves().empty() &&
         history.first_plies(history.moves().size() - 1).position() == engines_board_;
}

// The protocol knows no increment or period. They show in `time_left` once they have been added.
void GomocupAgent::send_limits(const Limits& limits, Player mover) {
  std::int64_t left = kEndlessMilliseconds;
  std::int64_t match = 0;
  std::int64_t turn = milliseconds_for_engine(limits.seconds.value_or(kDefaultMovetime));
  if (limits.clocks) {
    const double seconds = limits.clocks->left[index_of(mover)];
    match_seconds_ = std::max(match_seconds_.value_or(0), seconds);
    left = milliseconds_for_engine(seconds);
    match = turn = milliseconds_for_engine(*match_seconds_);
  }
  const std::vector<std::string> lines{"INFO rule 0", fmt::format("INFO timeout_match {}", match),
                                       fmt::format("INFO timeout_turn {}", turn)};
  if (std::exchange(limits_sent_, lines) != lines) {
    for (const std::string& line : lines) engine().send(line);
  }
  engine().send(fmt::format("INFO time_left {}", left));
}

void GomocupAgent::ask_to_move(const History& history) {
  if (history.position() == Position()) return engine().send("BEGIN");
  if (lacks_only_last_move(history))
    return engine().send("TURN " + gomocup_point(game(), history.moves().back().index()));
  const Bitboard own = history.position().of(history.position().mover());
  engine().send("BOARD");
  for (const Move move : moves_leading_to(history)) {
    engine().send(fmt::format("{},{}", gomocup_point(game(), move.index()),
                              (own & bit(move.index())) != 0 ? 1 : 2));
  }
  engine().send("DONE");
}

Decision GomocupAgent::search(const History& history, const Limits& limits) {
  std::string answer;
  const auto is_move = [&](const EngineConnection::Words& line) {
    if (is_complaint(line)) engine().forfeit("reported an error", quote(joined(line)));
    // An engine may suggest a move, which it plays only once that is confirmed.
    if (keyword(line[0]) == "suggest") engine().send("PLAY " + joined(std::span(line).subspan(1)));
    answer = joined(line);
    return std::isdigit(static_cast<unsigned char>(answer[0])) != 0 || answer[0] == '-';
  };
  const Position& position = history.position();
  ask_to_move(history);
  Decision decision{.seconds = await_move({"move", is_move}, limits, position.mover())};
  try {
    decision.move = Move(parse_gomocup_point(game(), answer));
  } catch (const InputError& error) {
    forfeit_for_illegal_move(answer, error.what());
  }
  if (!game().is_legal(position, decision.move)) forfeit_for_illegal_move(answer, "it is taken");
  since_its_move_ = {};
  engines_board_ = game().play(position, decision.move);
  return decision;
}

}  // namespace qubic
