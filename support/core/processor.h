#pragma once

// Whether this build can run here at all. What asks must itself run on any x86-64, before the rest
// of the build's code does.

#ifdef __x86_64__
#define QUBIC_FOR_ANY_PROCESSOR [[gnu::target("arch=x86-64")]]
#else
#define QUBIC_FOR_ANY_PROCESSOR
#endif

namespace qubic {

inline constexpr char kProcessorTooOld[] =
    "this build of qubic needs an x86-64-v3 processor (AVX2, BMI2 and FMA), and this machine's is "
    "older. Build qubic on this machine, from a new clone.";

QUBIC_FOR_ANY_PROCESSOR inline bool processor_is_too_old() {
#ifdef QUBIC_NEEDS_X86_64_V3
  __builtin_cpu_init();
  return !static_cast<bool>(__builtin_cpu_supports("x86-64-v3"));
#else
  return false;
#endif
}

}  // namespace qubic
