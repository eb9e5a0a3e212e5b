#pragma once

#include <benchmark/benchmark.h>

namespace qubic::test {

inline void report_rate(benchmark::State& state, const char* name, std::int64_t count) {
  state.counters[name] = {static_cast<double>(count), benchmark::Counter::kIsRate};
}

}  // namespace qubic::test
