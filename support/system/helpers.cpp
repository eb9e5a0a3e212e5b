#include "support/system/helpers.h"

#include <thread>

#include "support/core/stopwatch.h"
#include "support/system/parallel.h"

namespace qubic {

void Helpers::share(int items, const Work& work) {
  work_ = &work;
  unfinished_ = items;
  untaken_ = items;
  call_helpers();
  take_items(0);
  while (unfinished_ > 0) std::this_thread::yield();
}

void Helpers::help(int thread) {
  // The next work is usually due sooner than a sleeping thread would wake.
  constexpr double kSecondsAwake = 500e-6;
  for (int seen = calls_; !dismissed_; seen = calls_) {
    take_items(thread);
    for (const Stopwatch idle; calls_ == seen && idle.seconds() < kSecondsAwake;)
      std::this_thread::yield();
    calls_.wait(seen);
  }
}

void Helpers::dismiss() {
  dismissed_ = true;
  call_helpers();
}

void Helpers::call_helpers() {
  ++calls_;
  calls_.notify_all();
}

void Helpers::take_items(int thread) {
  for (int left = untaken_; left > 0;) {
    if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
    (*work_)(left - 1, thread);
    --unfinished_;
    left = untaken_;
  }
}

void run_with_helpers(int threads, const std::function<void(Helpers&)>& lead) {
  Helpers helpers;
  const auto dismiss = [&] { helpers.dismiss(); };
  const auto work = [&](int thread) {
    if (thread > 0) return helpers.help(thread);
    lead(helpers);
    dismiss();
  };
  run_on_threads(threads, work, dismiss);
}

}  // namespace qubic
