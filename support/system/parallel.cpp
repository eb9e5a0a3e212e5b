#include "support/system/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>

#include <mutex>
#include <thread>
#include <vector>

#include "support/core/error.h"

namespace qubic {

void run_on_threads(int threads, const std::function<void(int thread)>& work,
                    const std::function<void()>& cancel) {
  std::mutex mutex;
  std::exception_ptr first_error;
  const auto guarded_work = [&](int thread) {
    try {
      work(thread);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!first_error) first_error = std::current_exception();
      cancel();
    }
  };
  {
    std::vector<std::jthread> helpers;
    try {
      for (int thread = 1; thread < threads; ++thread) helpers.emplace_back(guarded_work, thread);
    } catch (const std::system_error&) {
      cancel();
      throw Failure("cannot start {} threads: out of memory, or past a limit on processes",
                    threads);
    }
    guarded_work(0);
  }
  if (first_error) std::rethrow_exception(first_error);
}

void parallel_for(std::size_t items, int threads, const Monitor& monitor,
                  const std::function<void(std::size_t item, int thread)>& work) {
  std::atomic<std::size_t> next{0};
  run_on_threads(
      static_cast<int>(std::min<std::size_t>(threads, items)),
      [&](int thread) {
        for (std::size_t item = next++; item < items; item = next++) {
          work(item, thread);
          monitor.throw_if_stopped();
        }
      },
      [&] { next = items; });
}

}  // namespace qubic
