#include "train/cluster/cluster.h"

#include <deque>
#include <mutex>

#include "support/documents/json.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// Rank 0's view of one more rank, which answers every job with an error.
class BrokenRank final : public Transport {
 public:
  int rank() const override { return 0; }
  int ranks() const override { return 2; }
  void send(const Message& message) override {
    inbox_.push_back(message.tag == Tag::kJob ? Message{1, Tag::kError, "out of memory"}
                                              : Message{1, Tag::kStopped, ""});
  }
  std::optional<Message> try_receive() override {
    if (inbox_.empty()) return std::nullopt;
    Message message = inbox_.front();
    inbox_.pop_front();
    return message;
  }

 private:
  std::deque<Message> inbox_{{1, Tag::kReady, "4"}};
};

}  // namespace

TEST(Cluster, ARanksErrorReachesTheUserWithItsNumber) {
  const Game game("qubic");
  const TrainingConfig config{.game = "qubic"};
  const Model model = Model::untrained(game.rules(), {}, 1);
  BrokenRank transport;
  Cluster cluster(transport);
  GameQueue queue({0, 100});
  EXPECT_THAT([&] { cluster.play(ShardOrder{game, config, model, 1}, queue, 1, {}, nullptr); },
              ::testing::ThrowsMessage<Failure>("rank 1: out of memory"));
  EXPECT_EQ(queue.left(), 60);
}

}  // namespace qubic::test
