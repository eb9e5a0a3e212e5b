#include "api/index/operations.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Operations, EveryDeclaredOptionIsAFlagWithHelpAndCompletion) {
  const std::string completion = run_qubic({"completion", "bash"}).out;
  for (const Operation& operation : all_operations()) {
    const std::string help = run_qubic({std::string(operation.name), "--help"}).out;
    const std::string rest =
        completion.substr(completion.find(fmt::format("*:{}:*:-*", operation.name)));
    for (const Option& option : operation.options) {
      EXPECT_THAT(help, HasSubstr(fmt::format("  --{} ", option.name)));
      EXPECT_THAT(rest.substr(0, rest.find('\n')), HasSubstr(fmt::format("--{} ", option.name)));
    }
  }
}

TEST(Operations, EveryDefaultPassesItsOwnCheck) {
  for (Operation& operation : all_operations()) {
    std::erase_if(operation.options, [](const Option& option) { return option.is_required; });
    EXPECT_NO_THROW(Options(operation.options, {}, Options::Spelling::kFlags)) << operation.name;
  }
}

}  // namespace qubic::test
