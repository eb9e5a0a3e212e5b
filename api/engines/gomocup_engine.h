#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "api/engines/engine_player.h"
#include "api/engines/gomocup_limits.h"

namespace qubic {

// Our side of Gomocup's protocol. It thinks only when it is asked to move.
class GomocupEngine {
 public:
  using Send = std::function<void(const std::string& line)>;

  // Without a spec it plays as each board's default agent.
  GomocupEngine(const AgentRegistry& agents, Monitor monitor, std::optional<std::string> spec,
                std::uint64_t seed, Send send)
      : agents_(agents),
        monitor_(std::move(monitor)),
        spec_(std::move(spec)),
        seed_(seed),
        send_(std::move(send)) {}

  // Returns false for END. A bad command is answered with ERROR or UNKNOWN, and changes nothing.
  bool handle(std::string_view line);

  void report_error(std::string_view message);

 private:
  // The protocol knows whose a stone is, but not who moved first.
  struct Stones {
    Bitboard own;
    Bitboard opposing;
  };

  struct Session : EnginePlayer {
    using EnginePlayer::EnginePlayer;

    Stones stones;
  };

  // Between BOARD and DONE. Only DONE may be answered, so a mistake waits for it.
  struct BoardBeingRead {
    Stones stones;
    std::optional<std::string> mistake;
  };

  void dispatch(const std::string& command, std::string_view argument);
  void start(std::string_view columns, std::string_view rows);
  void restart();
  void read_stone(std::string_view line);
  void take_back(std::string_view point);
  void move_after(Stones stones);

  Session& session() const;
  Bitboard free_point(const Stones& stones, std::string_view point) const;

  const AgentRegistry& agents_;
  Monitor monitor_;
  std::optional<std::string> spec_;
  std::uint64_t seed_;
  Send send_;
  GomocupLimits limits_;
  std::unique_ptr<Session> session_;
  std::optional<BoardBeingRead> board_;
};

}  // namespace qubic
