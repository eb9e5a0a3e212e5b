#include "cli/program/signals.h"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace qubic {
namespace {

// The one mutable global: a signal handler has nowhere else to write.
std::atomic<bool> interrupt_flag{false};

void raise_interrupt_flag(int /*signal*/) { interrupt_flag.store(true); }

}  // namespace

void install_signal_handlers() {
  struct sigaction action{};
  action.sa_handler = raise_interrupt_flag;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);

  struct sigaction hang_up{};
  sigaction(SIGHUP, nullptr, &hang_up);
  const bool under_nohup = hang_up.sa_handler == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, nullptr);

  // A file-size limit then fails the write, like a full disk, instead of killing us.
  std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupt_requested() { return interrupt_flag.load(std::memory_order_relaxed); }

}  // namespace qubic
