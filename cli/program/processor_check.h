#pragma once

// Turns an illegal instruction on an older processor into a message, before every other initialiser
// of the program runs. Only an entry point includes this.

#include <cstdio>
#include <cstdlib>

#include "support/core/processor.h"

[[gnu::constructor(101)]] QUBIC_FOR_ANY_PROCESSOR static void refuse_old_processor() {
  if (!qubic::processor_is_too_old()) return;
  std::fprintf(stderr, "qubic: %s\n", qubic::kProcessorTooOld);
  std::_Exit(1);
}
