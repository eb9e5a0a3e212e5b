#include <cstring>
#include <set>

#include "eval/agents/search_agent.h"
#include "play/coach/analysis.h"
#include "support/formats/tensorboard.h"
#include "tests/helpers/trainings.h"

namespace qubic::test {

TEST(Switches, EachKeyOfTrainingGivesAnotherModel) {
  const Scratch scratch;
  std::set<std::uint64_t> hashes;
  for (const std::string key :
       {"seed=1", "network.gates=false", "training.optimiser=adam", "search.graph=false",
        "search.log_odds=false", "search.symmetry=false", "search.penalty=false"}) {
    train(tiny_order(scratch / key, {key, "game=connect-four", "iterations=2", "self_play.games=8",
                                     "self_play.simulations=40", "self_play.opening_plies=0",
                                     "evaluation.opponents=[]"}));
    EXPECT_TRUE(hashes.insert(load_model(scratch / key).hash()).second) << key;
  }
}

TEST(Switches, WithoutFlatteningTheSearchIsNarrowerAndWithoutCautionTheMostVisitedMoveIsPlayed) {
  const Game game("connect-four");
  const auto analyst = [&](const std::string& options) {
    return create_analyst(load_agent(game, "model:sims=40,threats=off,symmetry=off" + options), 1);
  };
  const auto usual = analyst("");
  const auto incautious = analyst(",caution=off");
  const auto plays_the_most_visited = [&](SearchAgent& agent, const Position& position) {
    const std::vector<MoveReport> moves = agent.analyze(position).moves;
    return std::ranges::all_of(moves, [&](const MoveReport& move) {
      return move.proved || moves[0].proved || move.visits <= moves[0].visits;
    });
  };
  const auto sharp = analyst(",flatten=off");
  int more_moves_tried = 0;
  Rng rng(1);
  int exceptions = 0;
  for (int round = 0; round < 200; ++round) {
    const Position position = random_position(game, 5, rng);
    EXPECT_TRUE(plays_the_most_visited(*incautious, position));
    const auto moves_tried = [&](SearchAgent& agent) {
      return static_cast<int>(
          std::ranges::count_if(agent.analyze(position).moves, &MoveReport::visits));
    };
    more_moves_tried += moves_tried(*usual) - moves_tried(*sharp);
    exceptions += plays_the_most_visited(*usual, position) ? 0 : 1;
  }
  EXPECT_GT(exceptions, 0);
  EXPECT_GT(more_moves_tried, 0);
}

TEST(TensorBoard, AnEventHasTheBytesThatTensorBoardWrites) {
  std::string hex;
  for (const unsigned char byte : tensorboard_scalar("loss", 0.5F, 300, 2.0))
    hex += fmt::format("{:02x}", byte);
  EXPECT_EQ(
      hex,
      "1b000000000000001a0d9e1309000000000000004010ac022a0d0a0b0a046c6f7373150000003fdfc52b60");
}

TEST(TensorBoard, AResumedRunHasANewFileWithATimeAndEachIterationOnce) {
  const Scratch scratch;
  const Words quick{"game=tic-tac-toe", "evaluation.opponents=[]"};
  train(tiny_order(scratch / "run", quick + Words{"iterations=2"}));
  for (const char* more : {"iterations=3", "iterations=4"})
    train(tiny_order(scratch / "run", quick + Words{more, "storage.tensorboard=true"}));
  std::string events;
  const std::vector<Path> files = files_in(scratch / "run", ".qubic");
  ASSERT_EQ(files.size(), 2) << "one for each sitting";
  for (const Path& file : files) {
    // A record's length and checksum take 12 bytes, and the tag of the event's time 1.
    const std::string bytes = contents(file);
    double seconds_since_1970 = 0;
    std::memcpy(&seconds_since_1970, &bytes.at(13), sizeof(double));
    EXPECT_TRUE(bytes.starts_with(tensorboard_start(seconds_since_1970)));
    EXPECT_GT(seconds_since_1970, 1e9);
    events += bytes;
  }
  int losses = 0;
  for (std::size_t at = 0;
       (at = events.find("Policy loss, training", at + 1)) != std::string::npos;)
    ++losses;
  EXPECT_EQ(losses, 4);
}

}  // namespace qubic::test
