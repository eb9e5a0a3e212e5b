#include "cli/ugi/ugi_engine.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <condition_variable>
#include <limits>
#include <utility>

#include "engine/rules/notation.h"
#include "eval/agents/referee.h"
#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

constexpr std::int64_t kLargestNumber = std::numeric_limits<std::int64_t>::max();

// A tree search has no depth, so `go depth` buys simulations at this rate.
constexpr std::int64_t kSimulationsPerDepth = 100;

// The words before the keyword and those after it, each joined by spaces.
std::pair<std::string, std::string> split_at(std::span<const std::string_view> words,
                                             std::string_view keyword) {
  const auto at = std::ranges::find(words, keyword, lower_case);
  return {fmt::format("{}", fmt::join(words.begin(), at, " ")),
          fmt::format("{}", fmt::join(at == words.end() ? at : at + 1, words.end(), " "))};
}

void set_limit(Limits& limits, const std::string& name, std::string_view value, Player mover) {
  // A clock that has run out may be sent as a negative time.
  const auto seconds = [&] { return std::max(0.0, parse_real(value, -1e12, 1e12) / 1000); };
  if (name == "nodes") {
    limits.nodes = parse_integer(value, 0, kLargestNumber);
  } else if (name == "depth") {
    limits.nodes = kSimulationsPerDepth * parse_integer(value, 0, 1'000'000);
  } else if (name == "movetime") {
    limits.seconds = seconds();
  } else if (name == "p1time" || name == "p2time" || name == "p1inc" || name == "p2inc") {
    Clocks clocks = limits.clocks.value_or(Clocks());
    (name.ends_with("time") ? clocks.left : clocks.increment)[name[1] - '1'] = seconds();
    if (name[1] - '1' == index_of(mover) || limits.clocks) limits.clocks = clocks;
  } else if (name != "movestogo") {
    throw InputError("unknown limit");
  }
}

}  // namespace

UgiEngine::Session::Session(const AgentRegistry& agents, const Rules& rules,
                            const std::optional<std::string>& spec)
    : game(rules),
      factory(agents.load(game, spec.value_or(agents.default_spec(rules)))),
      agent(factory.create()),
      history(game) {}

UgiEngine::UgiEngine(const AgentRegistry& agents, Monitor monitor, const Rules& rules,
                     std::optional<std::string> spec, std::uint64_t seed, Send send)
    : agents_(agents),
      monitor_(std::move(monitor)),
      spec_(std::move(spec)),
      seed_(seed),
      send_(std::move(send)),
      session_(std::make_unique<Session>(agents_, rules, spec_)) {}

bool UgiEngine::handle(std::string_view line) {
  const std::vector<std::string_view> all = words(line);
  if (all.empty()) return true;
  const std::string command = lower_case(all[0]);
  if (command == "quit") return false;
  try {
    dispatch(command, Words(all).subspan(1));
  } catch (const InputError& error) {
    report_error(error.what());
  }
  return true;
}

void UgiEngine::dispatch(const std::string& command, Words words) {
  if (command == "ugi") return identify();
  if (command == "isready") return send("readyok");
  if (command == "query") return query(words);
  parse_choice(
      "command", command,
      {"ugi", "isready", "query", "quit", "stop", "uginewgame", "setoption", "position", "go"});
  if (command == "stop") search_.request_stop();
  finish_search();
  if (command == "uginewgame") {
    session_->history = History(session_->game);
    session_->agent_seed.reset();
  }
  if (command == "setoption") set_option(words);
  if (command == "position") set_position(words);
  if (command == "go") go(words);
}

void UgiEngine::finish_search() {
  if (search_is_endless_) search_.request_stop();
  if (search_.joinable()) search_.join();
}

void UgiEngine::identify() {
  send(fmt::format("id name qubic {} {}", QUBIC_VERSION, printable(session_->factory.name)));
  send("id author the qubic authors");
  send("option name Game type string default " + session_->game.name());
  send(fmt::format("option name Seed type spin default {} min 0 max {}", seed_, kLargestNumber));
  send("ugiok");
}

void UgiEngine::set_option(Words words) {
  if (words.empty() || lower_case(words[0]) != "name")
    throw InputError("expected setoption name N value V");
  const auto [name, value] = split_at(words.subspan(1), "value");
  if (parse_choice("option", name, {"game", "seed"}) == 0) {
    const Rules rules = Rules::parse(value);
    if (rules != session_->game.rules())
      session_ = std::make_unique<Session>(agents_, rules, spec_);
  } else {
    seed_ = parse_integer(value, 0, kLargestNumber);
  }
}

void UgiEngine::set_position(Words words) {
  const std::string kind = words.empty() ? "" : lower_case(words[0]);
  const auto [start, moves] = split_at(words.subspan(words.empty() ? 0 : 1), "moves");
  if (kind != "fen" && (kind != "startpos" || !start.empty())) {
    throw InputError("expected position startpos [moves ...] or position fen POSITION [moves ...]");
  }
  History history(session_->game,
                  kind == "fen" ? parse_position(session_->game, start) : Position());
  play_moves(history, moves);
  session_->history = history;
}

void UgiEngine::go(Words words) {
  Limits limits;
  search_is_endless_ = false;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string name = lower_case(words[i]);
    if (name == "infinite") {
      search_is_endless_ = true;
      limits.nodes = Budget::kUnlimited;
      continue;
    }
    // The referee is waiting for a move, so a bad limit is reported and the search still runs.
    try {
      set_limit(limits, name, ++i < words.size() ? words[i] : "",
                session_->history.position().mover());
    } catch (const InputError& error) {
      report_error(fmt::format("go {}: {}", quote(name), error.what()));
    }
  }
  if (session_->history.is_over()) {
    report_error("the game is over");
    return send("bestmove none");
  }
  search_ = std::jthread([this, limits, endless = search_is_endless_](const std::stop_token& stop) {
    search(limits, stop, endless);
  });
}

void UgiEngine::search(Limits limits, const std::stop_token& stop, bool until_stopped) {
  limits.monitor = monitor_.also_stopping_when([stop] { return stop.stop_requested(); });
  std::string best = "none";
  try {
    if (std::exchange(session_->agent_seed, seed_) != seed_) session_->agent->new_game(seed_);
    const auto [move, cost] = ask_for_move(*session_->agent, session_->history, limits);
    best = format_move(session_->game, move);
    send(fmt::format("info nodes {} time {:.0f} nps {:.0f} pv {}", cost.simulations,
                     1000 * cost.seconds, static_cast<double>(cost.simulations) / cost.seconds,
                     best));
  } catch (const std::exception& error) {
    report_error(error.what());
  }
  if (until_stopped) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any().wait(lock, stop, [] { return false; });
  }
  send("bestmove " + best);
}

void UgiEngine::query(Words words) {
  const History& history = session_->history;
  const std::optional<Outcome> outcome = history.outcome_for(Player::kFirst);
  const std::size_t question =
      parse_choice("query", words.empty() ? "" : words[0], {"p1turn", "gameover", "result"});
  if (question == 0)
    return send(fmt::format("response {}", history.position().mover() == Player::kFirst));
  if (question == 1) return send(fmt::format("response {}", outcome.has_value()));
  if (!outcome) return send("response none");
  send(outcome == Outcome::kDraw  ? "response draw"
       : outcome == Outcome::kWin ? "response p1win"
                                  : "response p2win");
}

void UgiEngine::report_error(std::string_view message) {
  send("info string error: " + printable(message));
}

void UgiEngine::send(const std::string& line) {
  const std::scoped_lock lock(send_mutex_);
  send_(line);
}

}  // namespace qubic
