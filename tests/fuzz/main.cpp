// libFuzzer's way in. The build names the target.

#include <cstddef>
#include <cstdint>

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  qubic::test::QUBIC_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
  return 0;
}
