#include "python/native/call.h"

#include <algorithm>
#include <thread>

#include "support/core/text.h"
#include "support/present/progress_text.h"

namespace qubic {
namespace {

constexpr std::chrono::duration<double> kBetweenLooks(0.05);

}  // namespace

// Lists a call while it lives. All of it needs the GIL.
class Call::UnderWay {
 public:
  explicit UnderWay(Call& call) : call_(call) {
    throw_if_exiting();
    calls().push_back(&call_);
  }
  UnderWay(const UnderWay&) = delete;
  UnderWay& operator=(const UnderWay&) = delete;
  ~UnderWay() { std::erase(calls(), &call_); }

  // The exiting thread may still make calls, from later exit handlers.
  static void throw_if_exiting() {
    if (!exiting_thread_ || exiting_thread_ == std::this_thread::get_id()) return;
    PyErr_SetNone(PyExc_SystemExit);
    throw py::error_already_set();
  }

  static void stop_all() {
    constexpr double kSecondsForCallbacks = 2;  // One may wait for ever, as for a person's move.
    exiting_thread_ = std::this_thread::get_id();
    for (Call* const call : calls()) call->stopped_ = true;
    const Stopwatch watch;
    const auto is_awaited = [&](const Call* call) {
      return !call->is_in_python_ || watch.seconds() < kSecondsForCallbacks;
    };
    while (std::ranges::any_of(calls(), is_awaited)) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      const WithoutGil while_waiting;
      std::this_thread::sleep_for(kBetweenLooks / 10);
    }
  }

  static void forget_all() { calls().clear(); }

 private:
  static std::vector<Call*>& calls() {
    static std::vector<Call*> all;
    return all;
  }

  static inline std::optional<std::thread::id> exiting_thread_;
  Call& call_;
};

void Call::stop_all_at_exit() {
  py::module_::import("atexit").attr("register")(py::cpp_function(UnderWay::stop_all));
  // A forked child has none of the threads that would end them.
  py::module_::import("os").attr("register_at_fork")(py::arg("after_in_child") =
                                                         py::cpp_function(UnderWay::forget_all));
}

void Call::in_python(const std::function<void()>& task) {
  Errand errand{task};
  std::unique_lock lock(mutex_);
  errands_.push_back(&errand);
  to_caller_.notify_one();
  to_workers_.wait(lock, [&] { return errand.done; });
  if (stopped_) throw Stopped();
}

void Call::serve(const std::function<void(const Monitor&)>& work) {
  const UnderWay under_way(*this);
  std::exception_ptr thrown;
  const std::jthread worker([&] {
    try {
      work(make_monitor());
    } catch (...) {
      thrown = std::current_exception();
    }
    const std::scoped_lock lock(mutex_);
    finished_ = true;
    to_caller_.notify_one();
  });

  Stopwatch since_look;
  for (bool finished = false; !finished;) {
    std::deque<Errand*> errands;
    {
      const WithoutGil while_waiting;
      std::unique_lock lock(mutex_);
      to_caller_.wait_for(lock, kBetweenLooks, [&] { return finished_ || !errands_.empty(); });
      errands.swap(errands_);
      finished = finished_;
    }
    for (const Errand* const errand : errands) guarded(errand->task);
    if (finished || since_look.seconds() >= kBetweenLooks.count()) {
      guarded([this] { show_news(); });
      since_look = {};
    }
    const std::scoped_lock lock(mutex_);
    for (Errand* const errand : errands) errand->done = true;
    to_workers_.notify_all();
  }
  UnderWay::throw_if_exiting();
  if (raised_ || thrown) std::rethrow_exception(raised_ ? raised_ : thrown);
}

Monitor Call::make_monitor() {
  return Monitor({.should_stop = [this] { return stopped_.load(std::memory_order_relaxed); },
                  .on_progress =
                      [this](const Progress& progress) {
                        const std::scoped_lock lock(mutex_);
                        if (progress.ended) return progress_.clear();
                        if (since_progress_.seconds() < kBetweenLooks.count()) return;
                        since_progress_ = {};
                        progress_ = describe(progress, true);
                      },
                  .on_note =
                      [this](std::string_view note) {
                        const std::scoped_lock lock(mutex_);
                        notes_.push_back(printable(note));
                      }});
}

void Call::show_news() {
  if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  std::unique_lock lock(mutex_);
  const std::vector<std::string> notes = std::exchange(notes_, {});
  const std::string progress = progress_;
  lock.unlock();
  for (const std::string& note : notes)
    call_python(display_.attr("note"), py::bytes(note).attr("decode")("utf-8", "replace"));
  call_python(display_.attr("progress"), progress);
}

void Call::guarded(const std::function<void()>& action) {
  if (stopped_) return;
  is_in_python_ = true;
  try {
    action();
  } catch (const std::exception&) {
    raised_ = std::current_exception();
    stopped_ = true;
  }
  is_in_python_ = false;
}

}  // namespace qubic
