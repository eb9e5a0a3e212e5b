#include "train/self_play/batched_play.h"
#include "mcts/inference/line_network.h"
#include "support/system/parallel.h"
#include "tests/helpers/shards.h"
#include "tests/helpers/testing.h"
#include "train/self_play/shared_batches.h"

namespace qubic::test {

class OneByOne final : public BatchEvaluator {
 public:
  explicit OneByOne(std::unique_ptr<Evaluator> network) : network_(std::move(network)) {}

  void evaluate(std::span<const Position> positions, std::span<Evaluation> evaluations) override {
    for (std::size_t row = 0; row < positions.size(); ++row)
      evaluations[row] = network_->evaluate(positions[row]);
  }

 private:
  std::unique_ptr<Evaluator> network_;
};

// The sanitizers cannot follow a fiber from one stack to another.
#ifndef QUBIC_SANITIZED
TEST(BatchedPlay, GivesTheGamesOfOrdinarySelfPlayOnAnyThreads) {
  const Game game("connect-four");
  TrainingConfig config;
  config.self_play = {.games = 12, .simulations = 16, .play_out = 0.5, .batch = 4};
  OneByOne evaluator(make_line_network(game, Model::untrained(game.rules(), {}, 1)));
  const Shard expected = some_games(game, 12, 1);
  for (const int threads : {1, 3}) {
    const Shard shard = play_batched({game, config, 1, 12, threads}, evaluator).shard;
    EXPECT_EQ(shard.games, expected.games);
    EXPECT_EQ(shard.evaluations, expected.evaluations);
  }
}
#endif

TEST(SharedBatches, GiveEachThreadTheAnswerToItsOwnQuestion) {
  const Game game("connect-four");
  const Model model = Model::untrained(game.rules(), {}, 1);
  const EvaluatorFactory shared =
      sharing_batches(std::make_unique<OneByOne>(make_line_network(game, model)));
  const std::vector<Sample> samples = made_up_samples(game);
  parallel_for(16, 8, {}, [&](std::size_t /*item*/, int /*thread*/) {
    const auto alone = make_line_network(game, model);
    const auto sharing = shared();
    for (const Sample& sample : samples)
      EXPECT_EQ(sharing->evaluate(sample.position).chances,
                alone->evaluate(sample.position).chances);
  });
}

}  // namespace qubic::test
