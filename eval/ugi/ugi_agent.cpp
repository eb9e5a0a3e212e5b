#include "eval/agents/ugi_agent.h"

#include <algorithm>
#include <charconv>

#include "engine/rules/notation.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr int kMostLinesPerAnswer = 100'000;
constexpr double kMovetimeGraceSeconds = 1;

std::string position_command(const History& history) {
  const Game& game = history.game();
  std::string command = history.start() == Position()
                            ? "position startpos"
                            : "position fen " + format_position(game, history.start());
  return history.moves().empty() ? command
                                 : command + " moves " + format_moves(game, history.moves());
}

std::string go_command(const Limits& limits) {
  std::string command = "go";
  const auto add_time = [&](std::string_view name, double seconds) {
    command += fmt::format(" {} {:.0f}", name, 1000 * seconds);
  };
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  if (limits.seconds) add_time("movetime", *limits.seconds);
  if (limits.clocks) {
    add_time("p1time", limits.clocks->left[0]);
    add_time("p2time", limits.clocks->left[1]);
    add_time("p1inc", limits.clocks->increment[0]);
    add_time("p2inc", limits.clocks->increment[1]);
  }
  return command;
}

}  // namespace

void UgiAgent::start() {
  engine_.emplace(options_.command);
  send("ugi");
  await("ugiok", options_.timeout_seconds, [&](const Words& line) {
    if (line.size() > 2 && line[0] == "option") engine_options_.insert(lower_case(line[2]));
  });
  if (engine_options_.contains("game")) send("setoption name Game value " + game_.name());
}

void UgiAgent::new_game(std::uint64_t seed) {
  Agent::new_game(seed);
  knows_of_game_ = false;
}

void UgiAgent::prepare(const History& /*history*/, const Monitor& monitor) {
  monitor_ = monitor;
  if (engine_ && std::exchange(knows_of_game_, true)) return;
  if (!engine_) start();
  knows_of_game_ = true;
  if (engine_options_.contains("seed")) send(fmt::format("setoption name Seed value {}", seed()));
  send("uginewgame");
  send("isready");
  await("readyok", options_.timeout_seconds);
}

Decision UgiAgent::choose(const History& history, const Limits& limits) {
  Limits sent = limits;
  if (!limits.any() && options_.own_limit) {
    sent.seconds = options_.own_limit->seconds;
    if (!sent.seconds) sent.nodes = options_.own_limit->nodes;
  }
  const double deadline =
      sent.clocks ? sent.clocks->left[index_of(history.position().mover())] + Clocks::kGraceSeconds
      : sent.seconds ? *sent.seconds + kMovetimeGraceSeconds
                     : options_.timeout_seconds;
  send(position_command(history));
  send(go_command(sent));

  Decision decision;
  std::string answer;
  await("bestmove", deadline, [&](const Words& line) {
    if (line[0] == "bestmove" && line.size() > 1) answer = line[1];
    const auto nodes = std::ranges::find(line, "nodes");
    if (line[0] != "info" || line.end() - nodes < 2) return;
    std::uint32_t count = 0;
    std::from_chars(nodes[1].begin(), nodes[1].end(), count);
    decision.simulations = count;
  });
  try {
    decision.move = parse_move(game_, history.position(), answer);
  } catch (const InputError& error) {
    forfeit(fmt::format("played the illegal move {}: {}", quote(answer), error.what()));
  }
  return decision;
}

void UgiAgent::send(const std::string& line) {
  if (!engine_->send(line)) forfeit("exited or stopped reading");
}

void UgiAgent::await(std::string_view keyword, double seconds,
                     const std::function<void(const Words&)>& on_line) {
  const Stopwatch watch;
  for (int count = 0; count < kMostLinesPerAnswer; ++count) {
    const auto [status, line] = engine_->read(monitor_, seconds - watch.seconds());
    if (status == LineReader::Status::kTooLong) break;
    if (status == LineReader::Status::kEnd && keyword == "ugiok")
      forfeit("exited at once; run its command by hand to see why");
    if (status == LineReader::Status::kEnd) forfeit(fmt::format("exited before its {}", keyword));
    if (status == LineReader::Status::kTimeout)
      forfeit(fmt::format("stalled: no {} within {:.3g} s", keyword, seconds));
    const Words parts = words(line);
    if (parts.empty()) continue;
    if (on_line) on_line(parts);
    if (parts[0] == keyword) return;
  }
  forfeit("flooded its output");
}

void UgiAgent::forfeit(const std::string& reason) {
  engine_.reset();
  throw Forfeit(reason);
}

}  // namespace qubic
