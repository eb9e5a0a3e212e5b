#include "support/system/child_process.h"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <cerrno>
#include <csignal>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

struct Pipe {
  Descriptor reading;
  Descriptor writing;

  explicit Pipe(bool both_ways = false) {
    std::array<int, 2> ends{};
    if ((both_ways ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                   : pipe2(ends.data(), O_CLOEXEC)) != 0)
      throw Failure("cannot make a pipe: {}", system_error_text());
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }
};

struct Launch {
  const char* directory;
  char* const* argv;
  std::array<int, 3> streams;  // Become stdin, stdout and stderr.
  int failure;                 // Takes errno if the program cannot be run.
  int lifeline;
};

// After a fork, only system calls are safe: that holds for the next three functions.

void close_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
  for (long number = sysconf(_SC_OPEN_MAX); number >= first; --number)
    close(static_cast<int>(number));
}

[[noreturn]] void become_program(const Launch& launch) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int stream = 0; stream < 3; ++stream) dup2(launch.streams[stream], stream);
  if (*launch.directory == '\0' || chdir(launch.directory) == 0) execv(launch.argv[0], launch.argv);
  const int cause = errno;
  _exit(write(launch.failure, &cause, sizeof cause) < 0 ? 2 : 1);
}

// The guardian stands between us and the program, and tells us over the lifeline how that ended.
// The lifeline closes when we let go or die, and it then kills the program's whole process group.
[[noreturn]] void guard(const Launch& launch) {
  setpgid(0, 0);
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t program = fork();
  if (program == 0) become_program(launch);
  if (program < 0) _exit(1);
  setpgid(program, program);
  constexpr int kLifeline = 0;
  dup2(launch.lifeline, kLifeline);
  close_from(kLifeline + 1);

  sigset_t child_signal;
  sigemptyset(&child_signal);
  sigaddset(&child_signal, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child_signal, nullptr);
  std::array<pollfd, 2> events{
      {{kLifeline, POLLIN, 0}, {signalfd(-1, &child_signal, 0), POLLIN, 0}}};
  while (events[0].revents == 0) {
    signalfd_siginfo pending{};
    if (events[1].revents != 0 && read(events[1].fd, &pending, sizeof pending) < 0) break;
    // The program is not reaped yet, so that its number cannot pass to another process.
    siginfo_t ending{};
    if (events[1].fd >= 0 && waitid(P_PID, program, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        ending.si_pid != 0) {
      send(kLifeline, &ending, sizeof ending, MSG_NOSIGNAL);
      events[1].fd = -1;
    }
    if (poll(events.data(), events.size(), -1) < 0) events[1].revents = 0;
  }
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  waitpid(program, nullptr, 0);
  _exit(0);
}

// The file itself is known to exist.
std::string why_not_run(int cause) {
  if (cause == ENOENT)
    return "the interpreter on its #! line is missing, or that line ends in CRLF";
  if (cause == ENOEXEC)
    return "it is neither a program for this machine nor a script that starts with #!";
  return std::generic_category().message(cause);
}

}  // namespace

ChildProcess::ChildProcess(const CommandLine& command, OnErrorLine on_error_line) {
  std::vector<std::string> parts = command.arguments;
  parts.insert(parts.begin(), std::filesystem::absolute(command.program));
  std::vector<char*> argv;
  for (std::string& word : parts) argv.push_back(word.data());
  argv.push_back(nullptr);

  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe failure;
  Pipe lifeline(true);
  fcntl(input.writing.number(), F_SETFL, O_NONBLOCK);
  const Launch launch{command.directory.c_str(),
                      argv.data(),
                      {input.reading.number(), output.writing.number(), errors.writing.number()},
                      failure.writing.number(),
                      lifeline.writing.number()};
  guardian_ = fork();
  if (guardian_ == 0) guard(launch);
  if (guardian_ < 0)
    throw Failure("cannot start {}: {}", quote(command.program.string()), system_error_text());
  input_ = std::move(input.writing);
  input_held_open_ = std::move(input.reading);
  output_ = std::move(output.reading);
  errors_ = std::move(errors.reading);
  lifeline_ = std::move(lifeline.reading);
  reader_ = LineReader(output_.number());

  failure.writing = Descriptor();
  if (int cause = 0; ::read(failure.reading.number(), &cause, sizeof cause) > 0) {
    kill();
    throw InputError("{} cannot be run: {}", quote(command.program.string()), why_not_run(cause));
  }
  error_reader_ = std::jthread([this, on_line = std::move(on_error_line)](
                                   const std::stop_token& stop) { read_errors(stop, on_line); });
}

void ChildProcess::read_errors(const std::stop_token& stop, const OnErrorLine& on_line) {
  constexpr std::size_t kLinesKept = 3;
  constexpr std::size_t kBytesKept = 200;
  constexpr double kPatience = 0.2;  // For a process that left the group, and still holds the pipe.
  LineReader reader(errors_.number());
  for (Stopwatch since_running; since_running.seconds() < kPatience;) {
    const auto [status, line] = reader.read({}, kPatience);
    if (status == LineReader::Status::kEnd) return;
    if (!line.empty()) {
      if (on_line) on_line(line);
      last_errors_.push_back(shortened(line, kBytesKept));
      if (last_errors_.size() > kLinesKept) last_errors_.pop_front();
    }
    if (!stop.stop_requested()) since_running = {};
  }
}

std::optional<std::string> ChildProcess::await_exit(double seconds) const {
  pollfd event{lifeline_.number(), POLLIN, 0};
  siginfo_t ending{};
  if (poll(&event, 1, static_cast<int>(1000 * seconds)) <= 0 ||
      ::read(lifeline_.number(), &ending, sizeof ending) != sizeof ending)
    return std::nullopt;
  if (ending.si_code == CLD_EXITED) return fmt::format("with status {}", ending.si_status);
  return fmt::format("on signal {} ({})", ending.si_status, strsignal(ending.si_status));
}

ChildProcess::Ending ChildProcess::end(double grace_seconds) {
  if (grace_seconds > 0) input_ = Descriptor();
  const std::optional<std::string> how = await_exit(grace_seconds);
  kill();
  error_reader_ = {};
  return {how, fmt::format("{}", fmt::join(last_errors_, " | "))};
}

void ChildProcess::kill() {
  if (guardian_ <= 0) return;
  shutdown(lifeline_.number(), SHUT_RDWR);
  while (waitpid(guardian_, nullptr, 0) < 0 && errno == EINTR) {
  }
  guardian_ = 0;
}

}  // namespace qubic
