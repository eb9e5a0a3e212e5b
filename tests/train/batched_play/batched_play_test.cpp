#include "train/batched_play/batched_play.h"
#include "mcts/inference/line_network.h"
#include "tests/helpers/shards.h"
#include "tests/helpers/testing.h"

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

TEST(BatchedPlay, GivesTheGamesOfOrdinarySelfPlay) {
  const Game game("connect-four");
  TrainingConfig config;
  config.self_play = {.games = 12, .simulations = 16, .play_out = 0.5};
  OneByOne evaluator(make_line_network(game, Model::untrained(game.rules(), {}, 1)));
  EXPECT_EQ(play_batched({game, config, 1, 4}, evaluator).shard.games,
            some_games(game, 12, 1).games);
}

}  // namespace qubic::test
