#include "tests/helpers/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "cli/program/installation.h"
#include "support/core/error.h"
#include "support/core/stopwatch.h"

namespace qubic::test {

Json Finished::json() const {
  if (status != 0) throw Failure("exit status {}: {}", status, err);
  return parse_json_object(out);
}

Process::Process(const Words& command, const std::string& input, const Path& terminal) {
  const std::string in = scratch_.write("in", input);
  const std::string out = scratch_.write("out", "");
  const std::string err = scratch_.write("err", "");
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, terminal.empty() ? in.c_str() : terminal.c_str(),
                                   O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, terminal.empty() ? out.c_str() : terminal.c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, err.c_str(), O_WRONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // In a new session the terminal becomes the controlling one, so that Ctrl-C works.
  if (!terminal.empty()) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  Words words =
      Words{"env", "--unset=NO_COLOR", "TERM=xterm", "XDG_DATA_HOME=" + scratch_ / "data"} +
      command;
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  const int error = posix_spawnp(&id_, "env", &files, &attributes, argv.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw Failure("cannot start {}", command[0]);
}

Process::~Process() {
  if (id_ == 0) return;
  send_signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::send_signal(int signal) const { kill(id_, signal); }

Finished Process::wait() {
  int status = 0;
  rusage usage{};
  wait4(std::exchange(id_, 0), &status, 0, &usage);
  const auto seconds = [](const timeval& time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          contents(scratch_ / "out"), contents(scratch_ / "err"),
          seconds(usage.ru_utime) + seconds(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) / 1024};
}

Words qubic_command(const Words& arguments) {
  return Words{program_directory() / "qubic"} + arguments;
}

void wait_until(const std::function<bool()>& condition) {
  for (const Stopwatch watch; !condition();
       std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
    if (watch.seconds() > 60) throw Failure("waited a minute in vain");
  }
}

}  // namespace qubic::test
