#pragma once

#include <atomic>
#include <functional>
#include <mutex>

namespace qubic {

// The core starts no thread. A host that has them lends it this, which works as `run_on_threads`.
using ThreadRunner = std::function<void(int threads, const std::function<void(int thread)>& work,
                                        const std::function<void()>& cancel)>;

// For a lock that is held for less time than a thread takes to fall asleep and wake.
class BriefMutex {
 public:
  void lock() {
    constexpr int kTries = 2000;
    for (int tries = 0; tries < kTries; ++tries) {
      if (mutex_.try_lock()) return;
    }
    mutex_.lock();
  }
  void unlock() { mutex_.unlock(); }

 private:
  std::mutex mutex_;
};

// One byte, for a lock that is held for a few instructions and hardly ever wanted by two.
class SpinLock {
 public:
  void lock() {
    while (held_.exchange(true, std::memory_order_acquire)) {
    }
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  std::atomic<bool> held_ = false;
};

// The reverse of a lock guard: it lets go of a held mutex, and takes it again at the scope's end.
class Unlocked {
 public:
  explicit Unlocked(BriefMutex& mutex) : mutex_(mutex) { mutex_.unlock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked() { mutex_.lock(); }

 private:
  BriefMutex& mutex_;
};

}  // namespace qubic
