#include "support/system/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <fstream>
#include <mutex>
#include <thread>
#include <vector>

namespace qubic {

int available_cores() {
  cpu_set_t allowed;
  long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                   ? CPU_COUNT(&allowed)
                   : static_cast<long>(std::thread::hardware_concurrency());
  long quota = 0;
  long period = 0;
  if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
    cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<int>(std::max(cores, 1L));
}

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
    for (int thread = 1; thread < threads; ++thread) helpers.emplace_back(guarded_work, thread);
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
