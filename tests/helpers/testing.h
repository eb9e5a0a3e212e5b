#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/notation/notation.h"
#include "engine/notation/position_reader.h"
#include "support/core/error.h"
#include "support/core/text.h"
#include "tests/helpers/files.h"
#include "tests/helpers/games.h"
#include "tests/helpers/process.h"

namespace qubic::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

// The message with which `action` refuses its input, or "accepted".
template <typename Action>
std::string refusal(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// Exit status 2, nothing on stdout, and one line on stderr that holds `reason`.
inline void expect_bad_input(const Finished& finished, const std::string& reason) {
  EXPECT_EQ(finished.status, 2) << finished.err;
  EXPECT_EQ(finished.out, "");
  EXPECT_THAT(finished.err, HasSubstr(reason));
  EXPECT_EQ(std::ranges::count(finished.err, '\n'), 1) << finished.err;
}

}  // namespace qubic::test
