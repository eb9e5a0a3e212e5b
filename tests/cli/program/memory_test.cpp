#include "tests/helpers/testing.h"

// A sanitizer reserves terabytes of address space, so nothing can be limited under one.
#ifndef QUBIC_SANITIZED

namespace qubic::test {
namespace {

Finished run_within(int megabytes, const Words& arguments) {
  return Process(Words{"prlimit", fmt::format("--as={}", megabytes * kMegabyte)} +
                 qubic_command(arguments))
      .wait();
}

}  // namespace

TEST(Limits, MemoryFollowsTheWork) {
  Words crowd{"tournament", "--games", "1", "--sims", "5", "--gauntlet", "--threads", "2"};
  for (int agent = 0; agent < 22; ++agent) crowd = crowd + Words{"--agent", "model"};
  EXPECT_EQ(run_within(1000, crowd).status, 0);

  const Finished greedy =
      run_within(150, {"analyze", "--game", "score-four", "--agent", "rollout:sims=100000000"});
  EXPECT_EQ(greedy.status, 1);
  EXPECT_THAT(greedy.err, HasSubstr("out of memory"));
}

TEST(Limits, AnOddCertificateIsRefusedInLittleMemory) {
  const Scratch scratch;
  std::string certificate = contents(source_file("tests/fuzz/seeds/certificate/small.txt"));
  certificate.erase(certificate.find('\n', certificate.find("position")) + 1);
  for (int line = 0; line < 2000; ++line) certificate += std::string(10'000, ';') + "\n";
  const Finished finished = run_within(200, {"verify", scratch.write("proof", certificate)});
  EXPECT_NE(finished.status, 0);
  EXPECT_THAT(finished.err, Not(HasSubstr("memory")));
}

}  // namespace qubic::test

#endif
