#include "eval/agents/referee.h"
#include "mcts/model_files/model_file.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

// The rules again, from the lines alone: the outcome for whoever has just moved.
std::optional<Outcome> ending(const Game& game, const Position& position) {
  for (const Bitboard line : game.board().lines()) {
    if ((position.marks[0] & line) == line || (position.marks[1] & line) == line) {
      return game.rules().misere ? Outcome::kLoss : Outcome::kWin;
    }
  }
  return position.ply() == game.board().cell_count() ? std::optional(Outcome::kDraw) : std::nullopt;
}

void check_game(const Game& game, const GameRecord& played, std::optional<Player> careful) {
  Position position;
  for (const Move move : played.history.moves()) {
    ASSERT_FALSE(ending(game, position));
    ASSERT_TRUE(game.legal_moves(position).contains(move));
    if (position.mover() == careful && ending(game, game.play(position, move)) == Outcome::kLoss) {
      for (const Move other_move : game.legal_moves(position)) {
        ASSERT_EQ(ending(game, game.play(position, other_move)), Outcome::kLoss);
      }
    }
    position = game.play(position, move);
  }
  const Outcome first = played.outcome_for(Player::kFirst).value();
  EXPECT_EQ(ending(game, position), position.mover() == Player::kSecond ? first : -first);
}

}  // namespace

TEST(Contract, EveryAgentKeepsTheRulesOfEveryGame) {
  const Scratch scratch;
  for (const std::string& name : all_game_names()) {
    const Game game(name);
    const std::string model =
        "model:file=" +
        scratch.write("m.h5", encode_model(Model::untrained(game.rules(), {8, 1}, 1)));
    const auto opponent = load_agent(game, "random").create();
    for (const std::string& spec :
         Words{"random", "heuristic", "threat", "rollout:sims=8", "solver:nodes=20",
               model + ",sims=8", model + ",sims=0", model + ",sims=1,threats=off",
               model + ",sims=0,threats=off"}) {
      SCOPED_TRACE(name + " " + spec);
      const auto agent = load_agent(game, spec).create();
      for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const auto seat = static_cast<Player>(seed % 2);
        std::array<Seat, 2> seats{Seat{agent.get(), seed}, Seat{opponent.get(), seed}};
        if (seat == Player::kSecond) std::swap(seats[0], seats[1]);
        check_game(game, play_game(History(game), seats),
                   spec == "random" ? std::nullopt : std::optional(seat));
      }
    }
  }
}

TEST(ShippedModels, KeepTheirGamesValueAgainstEveryReply) {
  const auto worst = [](const char* name, Player seat) {
    const Game game(name);
    return worst_outcome(game, *load_agent(game, "model").create(), seat);
  };
  EXPECT_EQ(worst("tic-tac-pro", Player::kFirst), Outcome::kWin);
  EXPECT_EQ(worst("cube3", Player::kFirst), Outcome::kWin);
  EXPECT_EQ(worst("tic-tac-toe", Player::kFirst), Outcome::kDraw);
  EXPECT_EQ(worst("tic-tac-toe", Player::kSecond), Outcome::kDraw);
}

}  // namespace qubic::test
