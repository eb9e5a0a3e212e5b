#include "api/engines/ugi_engine.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <limits>
#include <set>
#include <utility>

#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "eval/agents/referee.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "support/core/version.h"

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
  }
}

std::string score_text(const Assessment& assessment) {
  constexpr int kProved = 10'000;
  constexpr float kSurest = 0.9999F;
  const int sign = assessment.value > 0 ? 1 : assessment.value < 0 ? -1 : 0;
  if (assessment.proved && sign != 0 && assessment.plies_to_end > 0)
    return fmt::format("mate {}", sign * ((assessment.plies_to_end + 1) / 2));
  if (assessment.proved) return fmt::format("cp {}", sign * kProved);
  // The Elo difference that has this expected score.
  const float value = std::clamp(assessment.value, -kSurest, kSurest);
  return fmt::format("cp {}", std::lround(400 * std::log10((1 + value) / (1 - value))));
}

// The part of an `info` line that follows its nodes and time.
std::string findings(const Game& game, const Turn& turn) {
  return fmt::format("nps {:.0f}{} pv {}",
                     static_cast<double>(turn.cost.simulations) / std::max(turn.cost.seconds, 1e-6),
                     turn.assessment ? " score " + score_text(*turn.assessment) : "",
                     format_move(game, turn.move));
}

}  // namespace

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
  if (command == "ponderhit" || command == "debug") return;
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
  send(fmt::format("id name qubic {} {}", qubic_version(), printable(session_->factory.name)));
  send("id author the qubic authors");
  send("option name Game type string default " + session_->game.name());
  send(fmt::format("option name Seed type spin default {} min 0 max {}", seed_, kLargestNumber));
  send(fmt::format("option name {} type combo default go var {}", kLimitOption,
                   fmt::join(limit_source_names(), " var ")));
  send("ugiok");
}

void UgiEngine::set_option(Words words) {
  if (words.empty() || lower_case(words[0]) != "name")
    throw InputError("expected setoption name N value V");
  const auto [name, value] = split_at(words.subspan(1), "value");
  const std::size_t option =
      parse_choice("option", name, {"game", "seed", lower_case(kLimitOption)});
  if (option == 0) {
    const Rules rules = Rules::parse(value);
    if (rules != session_->game.rules())
      session_ = std::make_unique<Session>(agents_, rules, spec_);
  } else if (option == 1) {
    seed_ = parse_integer(value, 0, kLargestNumber);
  } else {
    limit_source_ = static_cast<LimitSource>(parse_choice("value", value, limit_source_names()));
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

// The referee is waiting for a move, so a bad limit is reported and the search still runs.
Limits UgiEngine::read_limits(Words words) {
  const std::set<std::string> limit_names{"nodes",  "depth", "movetime", "p1time",
                                          "p2time", "p1inc", "p2inc",    "movestogo"};
  Limits limits;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string name = lower_case(words[i]);
    try {
      if (limit_names.contains(name)) {
        const bool has_value =
            i + 1 < words.size() && !limit_names.contains(lower_case(words[i + 1]));
        set_limit(limits, name, has_value ? words[++i] : "", session_->history.position().mover());
      } else if (name == "infinite") {
        limits.nodes = Budget::kUnlimited;
      } else if (name != "ponder") {
        throw InputError("unknown limit");
      }
    } catch (const InputError& error) {
      report_error(fmt::format("go {}: {}", quote(name), error.what()));
    }
  }
  return limits;
}

void UgiEngine::go(Words words) {
  Limits limits = read_limits(words);
  search_is_endless_ = std::ranges::count(words, "infinite", lower_case) > 0;
  if (limit_source_ == LimitSource::kOwn) limits = {};
  if (limit_source_ == LimitSource::kNoSearch) limits = {.nodes = 0};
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
  const Stopwatch watch;
  limits.on_interim = [&](const Decision& interim) {
    const Turn turn{interim.move, {watch.seconds(), interim.simulations}, interim.assessment};
    send(fmt::format("info time {:.0f} nodes {} {}", 1000 * turn.cost.seconds,
                     turn.cost.simulations, findings(session_->game, turn)));
  };
  std::string best = "none";
  try {
    if (std::exchange(session_->agent_seed, seed_) != seed_) session_->agent->new_game(seed_);
    const Turn turn = ask_for_move(*session_->agent, session_->history, limits);
    best = format_move(session_->game, turn.move);
    send(fmt::format("info nodes {} time {:.0f} {}", turn.cost.simulations,
                     1000 * turn.cost.seconds, findings(session_->game, turn)));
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
