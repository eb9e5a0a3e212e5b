#pragma once

#include <boost/context/fiber.hpp>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "train/self_play/self_play.h"

namespace qubic {

// A player whose game runs on a fiber. It goes on only when it is resumed, and then until it needs
// an evaluation. Any thread may resume it.
class SuspendedPlayer final : private Evaluator {
 public:
  SuspendedPlayer(const Game& game, const SelfPlayConfig& config, const Monitor& monitor)
      : game_(game), config_(config), monitor_(monitor) {}

  // The game is written to `result` when it is over.
  void assign_game(std::uint64_t seed, SelfPlayGame& result) {
    seed_ = seed;
    result_ = &result;
  }

  // With its next question it may ask this many more, which it expects to need later.
  void allow_guesses(std::size_t count) { guesses_allowed_ = count; }

  void resume() noexcept;

  // The position that it waits for, and then its guesses. None once its game is over. Throws what
  // ended the game early.
  std::span<const Position> questions() const;

  // One for each question. They must last until it has been resumed.
  void answer(std::span<const Evaluation> evaluations) { answers_ = evaluations; }

  // Once its last game is over. Adds its work to the shard's counts.
  void retire(Shard& shard);

 private:
  boost::context::fiber play_games(boost::context::fiber&& resumer);
  void suspend() { resumer_ = std::move(resumer_).resume(); }
  Evaluation evaluate(const Position& position) override;

  const Game& game_;
  const SelfPlayConfig& config_;
  const Monitor& monitor_;
  std::optional<SelfPlayer> player_;
  std::uint64_t seed_ = 0;
  SelfPlayGame* result_ = nullptr;
  std::size_t guesses_allowed_ = 0;
  std::vector<Position> questions_;
  std::span<const Evaluation> answers_;
  std::unordered_map<Position, Evaluation, PositionHash> guessed_;  // And not needed yet.
  std::exception_ptr error_;
  boost::context::fiber resumer_;
  boost::context::fiber games_;  // The last, so that it unwinds while the rest is still there.
};

}  // namespace qubic
