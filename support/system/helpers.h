#pragma once

#include <atomic>
#include <functional>

namespace qubic {

// Lets one thread share out small pieces of work among threads that have nothing else to do. They
// may join at any time, or never. Each helper has its own number, and the sharing thread has 0.
class Helpers {
 public:
  // It must not throw.
  using Work = std::function<void(int item, int thread)>;

  // Calls `work` once for each item in [0, items), the last first, and returns when all are done.
  void share(int items, const Work& work);

  // Takes part in what is shared, until `dismiss`.
  void help(int thread);

  // From any thread. Whatever is shared after this is done by the sharing thread alone.
  void dismiss();

 private:
  void call_helpers();
  void take_items(int thread);

  const Work* work_ = nullptr;
  std::atomic<int> untaken_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::atomic<bool> dismissed_ = false;
  std::atomic<int> calls_ = 0;  // Of `share` and `dismiss`, for which idle helpers wait.
};

// Runs `lead` on the calling thread, with threads - 1 helpers.
void run_with_helpers(int threads, const std::function<void(Helpers&)>& lead);

}  // namespace qubic
