#include "engine/certificate/certify.h"
#include "engine/certificate/verify.h"
#include "engine/solver/solver.h"
#include "tests/helpers/testing.h"

namespace qubic::test {
namespace {

Certificate solved_certificate(const Game& game, const Position& start) {
  Solver solver(game);
  const Player winner =
      solver.solve(start, {}).value == Outcome::kWin ? start.mover() : other(start.mover());
  return certify(game, start, winner, [&](const Position& position) {
    return *solver.solve(position, {}, winner).move;
  });
}

bool is_proof(const Certificate& certificate) {
  try {
    verify(Certificate::parse(certificate.to_text(), "test"));
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

}  // namespace

class QubicCertificate : public ::testing::Test {
 protected:
  // Damages a fresh copy many times over.
  template <typename Damage>
  void expect_rejected(Damage damage) {
    ASSERT_TRUE(is_proof(whole));
    ASSERT_GT(whole.steps.size(), 10);
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      Rng rng(seed);
      Certificate damaged = whole;
      damage(damaged.steps, damaged.steps.begin() + rng.below(std::ssize(whole.steps)), rng);
      EXPECT_FALSE(is_proof(damaged)) << "seed " << seed;
    }
  }

  Game game{"qubic"};
  Certificate whole =
      Certificate::parse(contents(source_file("tests/data/formats/certificate-1.txt")), "fixture");
};

TEST_F(QubicCertificate, AChangedMoveIsRejected) {
  expect_rejected([](auto& /*steps*/, auto step, Rng& rng) {
    step->move = Move((step->move->index() + 1 + rng.below(63)) % 64);
  });
}

TEST_F(QubicCertificate, AMissingDefenceIsRejected) {
  expect_rejected([](auto& steps, auto step, Rng& /*rng*/) { steps.erase(step); });
  expect_rejected([](auto& /*steps*/, auto step, Rng& rng) {
    while (step->sequences.empty()) --step;
    step->sequences.erase(step->sequences.begin() + rng.below(std::ssize(step->sequences)));
  });
}

TEST_F(QubicCertificate, ACutOffEndIsRejected) {
  expect_rejected([](auto& steps, auto step, Rng& /*rng*/) { steps.erase(step, steps.end()); });
  const std::string text = whole.to_text();
  for (std::size_t size = 0; size + 1 < text.size(); size += 7) {
    EXPECT_NE(refusal([&] { Certificate::parse(text.substr(0, size), "cut"); }), "accepted");
  }
}

TEST(Certificate, WinsAndLossesOfEveryKindOfGameVerify) {
  for (const char* name : {"tic-tac-pro", "cube3", "tic-tac-toe:wild", "tic-tac-toe:gravity,misere",
                           "tic-tac-toe:size=4,gravity,misere"}) {
    const Game game(name);
    Certificate certificate = solved_certificate(game, {});
    EXPECT_TRUE(is_proof(certificate)) << name;
    certificate.winner = other(certificate.winner);
    EXPECT_FALSE(is_proof(certificate)) << name;
  }
}

TEST(Certificate, NoStrategyProvesAWinThatIsNotThere) {
  Rng rng(1);
  int proofs = 0;
  for (const char* name : {"tic-tac-toe", "tic-tac-toe:misere", "tic-tac-toe:wild,gravity"}) {
    const Game game(name);
    Minimax minimax(game);
    for (int trial = 0; trial < 200; ++trial) {
      const Position start = random_position(game, 3 + rng.below(4), rng);
      const Strategy hopeful = [&](const Position& position) {
        return random_move(game.sensible_moves(position), rng);
      };
      if (!is_proof(certify(game, start, start.mover(), hopeful))) continue;
      ++proofs;
      EXPECT_EQ(minimax.value(start), Outcome::kWin) << name << " " << format_position(game, start);
    }
  }
  EXPECT_GT(proofs, 50);
}

}  // namespace qubic::test
