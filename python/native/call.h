#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "python/native/gil.h"
#include "support/core/monitor.h"

namespace qubic {

// One long call from Python. The library's work runs on other threads, without the GIL. The
// caller's thread serves it: there alone Python runs, so a callback sees its caller's thread-local
// state, and Ctrl-C interrupts it as it would any code.
class Call {
 public:
  // `display` is a qubic._progress.Display.
  explicit Call(py::object display) : display_(std::move(display)) {}

  // Returns what `work(monitor)` does. Raises whatever Python raised meanwhile, else what it threw.
  template <typename Work>
  auto run(Work work) {
    std::optional<decltype(work(Monitor()))> result;
    serve([&](const Monitor& monitor) { result.emplace(work(monitor)); });
    return std::move(*result);
  }

  // From a thread of the work: has `task` run with the GIL. Throws Stopped if it or any other
  // raised.
  void in_python(const std::function<void()>& task);

  // Has Python, at its exit, stop the calls of daemon threads and wait for them, since their work
  // uses what the exit destroys. They raise SystemExit, which ends a thread quietly.
  static void stop_all_at_exit();

 private:
  class UnderWay;

  struct Errand {
    const std::function<void()>& task;
    bool done = false;
  };

  void serve(const std::function<void(const Monitor&)>& work);
  Monitor make_monitor();
  void show_news();
  void guarded(const std::function<void()>& action);

  py::object display_;
  std::exception_ptr raised_;
  std::atomic<bool> stopped_ = false;
  bool is_in_python_ = false;  // Under the GIL.

  std::mutex mutex_;  // Over all that follows.
  std::condition_variable to_caller_;
  std::condition_variable to_workers_;
  std::deque<Errand*> errands_;
  std::vector<std::string> notes_;
  std::string progress_;
  Stopwatch since_progress_;
  bool finished_ = false;
};

}  // namespace qubic
