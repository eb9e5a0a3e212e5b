#include "python/native/call.h"

#include <thread>

#include "support/core/text.h"
#include "support/present/progress_text.h"

namespace qubic {
namespace {

constexpr std::chrono::duration<double> kBetweenLooks(0.05);

}  // namespace

void Call::in_python(const std::function<void()>& task) {
  Errand errand{task};
  std::unique_lock lock(mutex_);
  errands_.push_back(&errand);
  to_caller_.notify_one();
  to_workers_.wait(lock, [&] { return errand.done; });
  if (stopped_) throw Stopped();
}

void Call::serve(const std::function<void(const Monitor&)>& work) {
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
      const py::gil_scoped_release while_waiting;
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
    display_.attr("note")(py::bytes(note).attr("decode")("utf-8", "replace"));
  display_.attr("progress")(progress);
}

void Call::guarded(const std::function<void()>& action) {
  if (stopped_) return;
  try {
    action();
  } catch (const std::exception&) {
    raised_ = std::current_exception();
    stopped_ = true;
  }
}

}  // namespace qubic
