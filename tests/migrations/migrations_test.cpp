#include <set>
#include "support/formats/json_lines.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Migrations, AnOlderTournamentKeepsItsGamesAndFinishesItsPairFromTheSameOpening) {
  const Scratch scratch;
  const Path stored = source_file("tests/data/formats/tournament-1-balanced");
  std::filesystem::copy(stored, scratch / "match");
  const Json result =
      run_qubic({"tournament", "--game=connect-four", "--agent=heuristic", "--agent=threat",
                 "--games=8", "--threads=1", "--out", scratch / "match", "--json"})
          .json();
  EXPECT_EQ(result["matches"][0]["games"], 8);
  EXPECT_THAT(contents(scratch / "match/games.jsonl"),
              ::testing::StartsWith(contents(stored / "games.jsonl")));

  Words openings;
  read_json_lines(scratch / "match/games.jsonl", [&](const Json& game) {
    const std::string moves = game["moves"];
    openings.push_back(moves.substr(0, moves.size() - 2 * game["nanoseconds"].size()));
    return true;
  });
  EXPECT_EQ(openings[2], openings[3]);
  EXPECT_EQ(std::set(openings.begin(), openings.end()).size(), 4);
}

TEST(Migrations, ARunThatBeganUnderEarlierDefaultsResumesFromItsConfig) {
  const Scratch scratch;
  const Words train{"train", source_file("tests/data/tiny.toml"), "--out", scratch / "run",
                    "--json"};
  run_qubic(train + Words{"--set=iterations=1", "--set=self_play.temperature=0.5",
                          "--set=training.learning_rate=0.004"})
      .json();
  EXPECT_EQ(run_qubic(train + Words{"--set=iterations=2"}).json()["iterations"], 2);
  EXPECT_THAT(contents(scratch / "run/config.toml"), HasSubstr("temperature = 0.5"));
}

}  // namespace qubic::test
