#pragma once

#include <sched.h>

#include <atomic>
#include <functional>

namespace qubic {

// The core starts no thread. A host that has them lends it this, which works as `run_on_threads`.
using ThreadRunner = std::function<void(int threads, const std::function<void(int thread)>& work,
                                        const std::function<void()>& cancel)>;

// One byte, for a lock that is held for a few instructions.
class SpinLock {
 public:
  void lock() {
    constexpr int kTriesBeforeYielding = 2000;  // Then its holder has probably lost its core.
    while (held_.exchange(true, std::memory_order_acquire)) {
      for (int tries = 0; held_.load(std::memory_order_relaxed); ++tries) {
        if (tries >= kTriesBeforeYielding) sched_yield();
      }
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

// A value that one thread at a time writes, and that others read with no lock. Whoever reads it
// also sees all that was written before it.
template <typename Value>
class Published {
 public:
  Published(Value value = {}) : value_(value) {}
  Published(const Published& other) : value_(other()) {}
  void operator=(Value value) { value_.store(value, std::memory_order_release); }
  Value operator()() const { return value_.load(std::memory_order_acquire); }

 private:
  std::atomic<Value> value_;
};

}  // namespace qubic
