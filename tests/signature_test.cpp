// Tells a refactoring from a change of play. If a signature changes and that was meant, put the new
// number here and say why in the commit.

#include "engine/solver/solver.h"
#include "eval/agents/search_agent.h"
#include "eval/tournament/tournament.h"
#include "tests/helpers/testing.h"
#include "train/self_play/self_play.h"

namespace qubic::test {
namespace {

// Its opinions are small integers drawn from the position's hash. A network's would differ in their
// last bits from one processor to the next.
class IntegerEvaluator final : public Evaluator {
 public:
  explicit IntegerEvaluator(const Game& game) : game_(game) {}

  Evaluation evaluate(const Position& position) override {
    Rng rng(position.hash());
    Evaluation evaluation;
    for (const Move move : game_.legal_moves(position))
      evaluation.logits[move] = static_cast<float>(rng.below(4));
    evaluation.chances.win = static_cast<float>(rng.below(768)) / 1024;
    evaluation.chances.draw = static_cast<float>(rng.below(256)) / 1024;
    return evaluation;
  }

 private:
  const Game& game_;
};

class Signature {
 public:
  void add(std::int64_t number) { hash_ = derive_seed(hash_, number); }
  void add(const Game& game, Move move) {
    for (const char letter : format_move(game, move)) add(letter);
  }
  std::uint64_t hash() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
};

std::uint64_t self_play_signature() {
  Signature signature;
  for (const char* name :
       {"qubic", "score-four", "tic-tac-toe:size=4,misere", "tic-tac-toe:wild"}) {
    const Game game(name);
    IntegerEvaluator evaluator(game);
    SelfPlayer player(game, evaluator, {.simulations = 24, .play_out = 0.5});
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
      for (const auto& [move, target] : player.play(seed).turns) {
        signature.add(game, move);
        signature.add(target ? 1 + static_cast<int>(target->proved) : 0);
      }
    }
    signature.add(player.simulations());
    signature.add(player.evaluations());
  }
  return signature.hash();
}

std::uint64_t tournament_signature() {
  const Game game("qubic");
  Tournament tournament{
      .agents = {{.name = "search",
                  .create =
                      [&] {
                        return std::make_unique<SearchAgent>(
                            game, [&] { return std::make_unique<IntegerEvaluator>(game); },
                            SearchOptions(), Budget{30});
                      }}},
      .openings = Openings(game, "balanced", 1),
      .games_per_pairing = 4,
      .seed = 1};
  for (const char* spec : {"random", "heuristic", "threat", "solver:nodes=30"})
    tournament.agents.push_back(load_agent(game, spec));
  Signature signature;
  Standings standings = tournament.empty_standings();
  continue_tournament(tournament, standings, 1, [&](std::int64_t, const GameRecord& played) {
    for (const Move move : played.history.moves()) signature.add(game, move);
    for (const MoveCost& cost : played.costs) signature.add(cost.simulations);
  });
  return signature.hash();
}

std::uint64_t solver_signature() {
  Signature signature;
  for (const char* name : {"qubic", "tic-tac-pro", "tic-tac-toe:size=4", "tic-tac-toe:wild"}) {
    const Game game(name);
    Solver solver(game);
    const Solution solution = solver.solve({}, {});
    signature.add(static_cast<int>(solution.value.value()));
    signature.add(game, solution.move.value());
    signature.add(solver.nodes());
  }
  return signature.hash();
}

}  // namespace

TEST(Signature, SelfPlayATournamentAndASolvePlayAsTheyDid) {
  EXPECT_EQ(self_play_signature(), 0xeb65b2a88cd53bedU);
  EXPECT_EQ(tournament_signature(), 0xffd29cc713bebec7U);
  EXPECT_EQ(solver_signature(), 0x98c0d48d61311151U);
}

}  // namespace qubic::test
