#pragma once

#include "tests/helpers/testing.h"

namespace qubic::test {

// The arguments of a run that takes about a second.
inline Words tiny_run(const std::string& out, int iterations = 3) {
  return {"train", source_file("tests/data/tiny.toml"),      "--out", out,
          "--set", fmt::format("iterations={}", iterations), "--json"};
}

}  // namespace qubic::test
