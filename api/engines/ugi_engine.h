#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "api/engines/engine_player.h"
#include "eval/outside_engines/engine_options.h"

namespace qubic {

// Our side of the Universal Game Interface. Searches run on a thread of their own.
class UgiEngine {
 public:
  using Send = std::function<void(const std::string& line)>;

  // Without a spec it plays as each game's default agent. Throws InputError.
  UgiEngine(const AgentRegistry& agents, Monitor monitor, const Rules& rules,
            std::optional<std::string> spec, std::uint64_t seed, Send send);

  // Returns false for `quit`. A bad line is answered with an `info string` and changes nothing.
  bool handle(std::string_view line);

  // Stops a search that has no limit, and waits for any other.
  void finish_search();

  void report_error(std::string_view message);

 private:
  using Words = std::span<const std::string_view>;

  struct Session : EnginePlayer {
    using EnginePlayer::EnginePlayer;

    History history{game};
    std::optional<std::uint64_t> agent_seed;  // Once the agent has been told of this game.
  };

  void dispatch(const std::string& command, Words words);
  void identify();
  void set_option(Words words);
  void set_position(Words words);
  Limits read_limits(Words words);
  void go(Words words);
  void search(Limits limits, const std::stop_token& stop, bool until_stopped);
  void query(Words words);
  void send(const std::string& line);

  const AgentRegistry& agents_;
  Monitor monitor_;
  std::optional<std::string> spec_;
  std::uint64_t seed_;
  Send send_;
  std::mutex send_mutex_;
  std::unique_ptr<Session> session_;
  LimitSource limit_source_ = LimitSource::kGo;
  bool search_is_endless_ = false;
  std::jthread search_;
};

}  // namespace qubic
