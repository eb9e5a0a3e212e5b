// Turns an illegal instruction on an older processor into a message. It runs before every other
// initialiser of the program, and is itself compiled for the oldest x86-64.

#include <unistd.h>

#ifdef __AVX2__
namespace {

[[gnu::constructor(101), gnu::target("arch=x86-64")]] void require_x86_64_v3() {
  static constexpr char kMessage[] =
      "qubic: this build needs an x86-64-v3 processor, with AVX2, BMI2 and FMA. "
      "Build it on this machine with scripts/install.\n";
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma"))
    return;
  [[maybe_unused]] const auto written = write(STDERR_FILENO, kMessage, sizeof kMessage - 1);
  _exit(1);
}

}  // namespace
#endif
