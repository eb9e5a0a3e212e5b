#include "train/self_play/suspended_player.h"

#include <algorithm>
#include <boost/context/protected_fixedsize_stack.hpp>

namespace qubic {

void SuspendedPlayer::resume() noexcept {
  constexpr std::size_t kStackBytes = 2 * kMegabyte;
  try {
    if (!player_) {
      player_.emplace(game_, static_cast<Evaluator&>(*this), config_);
      games_ = {std::allocator_arg, boost::context::protected_fixedsize_stack(kStackBytes),
                [this](boost::context::fiber&& resumer) { return play_games(std::move(resumer)); }};
    }
    games_ = std::move(games_).resume();
  } catch (const std::exception&) {
    error_ = std::current_exception();
  }
}

std::span<const Position> SuspendedPlayer::questions() const {
  if (error_) std::rethrow_exception(error_);
  return questions_;
}

void SuspendedPlayer::retire(Shard& shard) {
  result_ = nullptr;
  resume();
  shard.simulations += player_->simulations();
  shard.evaluations += player_->evaluations();
  player_.reset();
}

boost::context::fiber SuspendedPlayer::play_games(boost::context::fiber&& resumer) {
  resumer_ = std::move(resumer);
  try {
    while (result_ != nullptr) {
      *result_ = player_->play(seed_, monitor_);
      questions_.clear();
      guessed_.clear();
      suspend();
    }
  } catch (const std::exception&) {  // Not `...`: a fiber is unwound by an exception.
    error_ = std::current_exception();
  }
  return std::move(resumer_);
}

Evaluation SuspendedPlayer::evaluate(const Position& position) {
  if (const auto known = guessed_.extract(position)) return known.mapped();
  constexpr std::size_t kMostKept = 1024;  // By then, most are of moves that were not played.
  if (guessed_.size() > kMostKept) guessed_.clear();
  questions_.assign(1, position);
  if (guesses_allowed_ > 0) {
    player_->foresee([&](const Position& guess) {
      if (!guessed_.contains(guess) && std::ranges::count(questions_, guess) == 0)
        questions_.push_back(guess);
      return questions_.size() <= guesses_allowed_;
    });
  }
  suspend();
  for (std::size_t row = 1; row < questions_.size(); ++row)
    guessed_.emplace(questions_[row], answers_[row]);
  return answers_[0];
}

}  // namespace qubic
