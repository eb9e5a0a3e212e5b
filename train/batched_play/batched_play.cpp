#include "train/batched_play/batched_play.h"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>

#include "train/self_play/self_play.h"

namespace qubic {
namespace {

namespace context = boost::context;

// A player whose games go on only when it is resumed, and then until its next evaluation.
class SuspendedPlayer final : private Evaluator {
 public:
  SuspendedPlayer(const BatchedOrder& order, std::function<void(SelfPlayer&)> play_games)
      : player_(order.game, *this, order.config.self_play),
        games_(
            std::allocator_arg, context::protected_fixedsize_stack(kStackBytes),
            [this, play_games = std::move(play_games)](context::fiber&& resumer) {
              resumer_ = std::move(resumer);
              try {
                play_games(player_);
              } catch (const std::exception&) {  // Not `...`: a fiber is unwound by an exception.
                error_ = std::current_exception();
              }
              return std::move(resumer_);
            }) {}

  // Returns whether it now waits for an evaluation. If not, its games are over.
  bool resume(const Evaluation* answer) {
    answer_ = answer;
    games_ = std::move(games_).resume();
    if (error_) std::rethrow_exception(error_);
    return static_cast<bool>(games_);
  }

  const Position& question() const { return question_; }

 private:
  static constexpr std::size_t kStackBytes = 2 * kMegabyte;

  Evaluation evaluate(const Position& position) override {
    question_ = position;
    resumer_ = std::move(resumer_).resume();
    return *answer_;
  }

  SelfPlayer player_;
  Position question_;
  const Evaluation* answer_ = nullptr;
  std::exception_ptr error_;
  context::fiber resumer_;
  context::fiber games_;  // The last, so that it unwinds while the rest is still there.
};

}  // namespace

BatchedShard play_batched(const BatchedOrder& order, BatchEvaluator& evaluator,
                          const Monitor& monitor) {
  // With more games under way than a batch holds, the youngest go first. The long ones then end
  // with the rest, and not alone in batches that are nearly empty.
  constexpr int kGamesForEachPlace = 2;
  const int games = order.config.self_play.games;
  BatchedShard played{{.rules = order.game.rules(), .iteration = order.iteration}};
  Shard& shard = played.shard;
  shard.games.resize(games);
  ProgressMeter progress(monitor, "self-play", "games", games);
  int started = 0;
  const auto play_games = [&](SelfPlayer& player) {
    while (started < games) {
      const int number = started++;
      shard.games[number] = player.play(
          derive_seed(order.config.seed, SeedUse::kSelfPlay, order.iteration, number), monitor);
      progress.advance();
    }
    shard.simulations += player.simulations();
    shard.evaluations += player.evaluations();
  };

  std::vector<std::unique_ptr<SuspendedPlayer>> waiting;
  while (started < games && std::ssize(waiting) < kGamesForEachPlace * order.batch) {
    auto player = std::make_unique<SuspendedPlayer>(order, play_games);
    if (player->resume(nullptr)) waiting.push_back(std::move(player));
  }
  std::vector<Position> positions;
  std::vector<Evaluation> evaluations(order.batch);
  for (; !waiting.empty(); ++played.batches) {
    const std::span batch =
        std::span(waiting).first(std::min<std::size_t>(order.batch, waiting.size()));
    if (started == games)
      std::ranges::nth_element(waiting, waiting.begin() + std::ssize(batch) - 1, {},
                               [](const auto& player) { return player->question().ply(); });
    positions.clear();
    for (const auto& player : batch) positions.push_back(player->question());
    evaluator.evaluate(positions, std::span(evaluations).first(batch.size()));
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!batch[index]->resume(&evaluations[index])) batch[index].reset();
    }
    std::erase(waiting, nullptr);
  }
  return played;
}

}  // namespace qubic
