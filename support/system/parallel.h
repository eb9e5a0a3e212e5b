#pragma once

#include <functional>

#include "support/core/monitor.h"

namespace qubic {

// Runs work(0) on the calling thread and work(1) .. work(threads - 1) beside it. If one throws,
// `cancel` is called to wind the others down, and the first exception is rethrown after they end.
void run_on_threads(int threads, const std::function<void(int thread)>& work,
                    const std::function<void()>& cancel);

// Calls work(item, thread) once for each item in [0, items), in no fixed order. Throws Stopped
// rather than return an item that a stop may have cut short.
void parallel_for(std::size_t items, int threads, const Monitor& monitor,
                  const std::function<void(std::size_t item, int thread)>& work);

}  // namespace qubic
