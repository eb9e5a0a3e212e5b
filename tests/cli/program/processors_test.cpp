#include "tests/helpers/testing.h"

// A sanitizer's shadow memory is too much for the emulator.
#if defined(QUBIC_NEEDS_X86_64_V3) && !defined(QUBIC_SANITIZED)

namespace qubic::test {

class OtherProcessors : public ::testing::Test {
 protected:
  void SetUp() override {
    if (Process({"sh", "-c", "command -v qemu-x86_64"}).wait().status != 0)
      GTEST_SKIP() << "needs qemu-user";
  }

  static Finished run_on(const std::string& processor, const Words& arguments) {
    return Process(Words{"qemu-x86_64", "-cpu", processor} + qubic_command(arguments)).wait();
  }
};

TEST_F(OtherProcessors, OneWithoutAvx512SearchesExactlyAlikeAndTrains) {
  const Scratch scratch;
  const Words analyze{"analyze", "--game", "connect-four", "--agent", "model:sims=300",
                      "--nodes", "1",      "--json"};
  EXPECT_EQ(run_on("Haswell", analyze).json()["moves"], run_qubic(analyze).json()["moves"]);
  EXPECT_EQ(
      run_on("Haswell", {"train", source_file("tests/data/tiny.toml"), "--set", "game=tic-tac-toe",
                         "--set", "network.width=16", "--set", "self_play.games=2", "--set",
                         "evaluation.opponents=[]", "--set", "training.reuse=1", "--set",
                         "iterations=1", "--out", scratch / "run", "--json"})
          .json()["games"],
      2);
}

TEST_F(OtherProcessors, OneThatIsTooOldIsToldSo) {
  for (const char* processor : {"Nehalem", "Haswell,-movbe"}) {
    const Finished finished = run_on(processor, {"--help"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("needs an x86-64-v3 processor"));
  }
}

}  // namespace qubic::test

#endif
