#include "support/system/child_process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>

#include "support/core/error.h"
#include "support/core/text.h"

namespace qubic {
namespace {

// Our end, then the child's.
std::array<Descriptor, 2> connected_pair(bool as_socket) {
  std::array<int, 2> ends{};
  if ((as_socket ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                 : pipe2(ends.data(), O_CLOEXEC)) != 0) {
    throw Failure("cannot make a pipe: {}", system_error_text());
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

void close_from(int first) {
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
  for (long number = sysconf(_SC_OPEN_MAX); number >= first; --number)
    close(static_cast<int>(number));
}

// The guardian stands between us and the program. Its lifeline closes when we let go or die, and it
// then kills the program's whole process group. After a fork, only system calls are safe here.
[[noreturn]] void guard(const char* file, char* const* argv, int input, int output, int lifeline) {
  setpgid(0, 0);
  const pid_t program = fork();
  if (program == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDERR_FILENO);
    execv(file, argv);
    _exit(1);
  }
  if (program < 0) _exit(1);
  setpgid(program, program);
  dup2(lifeline, STDIN_FILENO);
  close_from(STDIN_FILENO + 1);
  char unused = 0;
  while (read(STDIN_FILENO, &unused, 1) < 0 && errno == EINTR) {
  }
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  waitpid(program, nullptr, 0);
  _exit(0);
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> parts;
  bool in_word = false;
  std::optional<char> open_quote;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char letter = command[at];
    if (!open_quote && (letter == ' ' || letter == '\t')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) parts.emplace_back();
    if (letter == open_quote) {
      open_quote.reset();
    } else if (!open_quote && (letter == '\'' || letter == '"')) {
      open_quote = letter;
    } else {
      const bool escapes = letter == '\\' && open_quote != '\'' && at + 1 < command.size();
      parts.back() += escapes ? command[++at] : letter;
    }
  }
  if (open_quote) throw InputError("a quote in the command is not closed");
  if (parts.empty()) throw InputError("the command is empty");
  return parts;
}

Path find_program(const std::string& name) {
  const char* const folders = std::getenv("PATH");
  const bool is_path = name.find('/') != std::string::npos;
  for (const std::string_view folder : split(is_path || folders == nullptr ? "" : folders, ':')) {
    Path file = folder / expand_home(name);
    std::error_code unreadable;
    if (std::filesystem::is_regular_file(file, unreadable) && access(file.c_str(), X_OK) == 0)
      return file;
  }
  throw InputError("{} is not a program that can be run", quote(name));
}

ChildProcess::ChildProcess(std::vector<std::string> command) {
  const Path file = find_program(command[0]);
  std::vector<char*> argv;
  for (std::string& word : command) argv.push_back(word.data());
  argv.push_back(nullptr);

  // Writing to a socket, unlike a pipe, can be told neither to block nor to raise SIGPIPE.
  auto input = connected_pair(true);
  auto output = connected_pair(false);
  auto lifeline = connected_pair(true);
  guardian_ = fork();
  if (guardian_ == 0)
    guard(file.c_str(), argv.data(), input[1].number(), output[1].number(), lifeline[1].number());
  if (guardian_ < 0) throw Failure("cannot start {}: {}", quote(command[0]), system_error_text());
  input_ = std::move(input[0]);
  output_ = std::move(output[0]);
  lifeline_ = std::move(lifeline[0]);
  reader_ = LineReader(output_.number());
}

ChildProcess::~ChildProcess() {
  shutdown(lifeline_.number(), SHUT_RDWR);
  while (waitpid(guardian_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

bool ChildProcess::send(const std::string& line) const {
  const std::string bytes = line + '\n';
  return ::send(input_.number(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL) ==
         std::ssize(bytes);
}

}  // namespace qubic
