#pragma once

#include <functional>
#include <string>
#include <vector>

namespace qubic {

class Host;
class Request;

// Runs a command for which `host` has been prepared, and returns the exit status.
using CommandRunner = std::function<int()>;

// What sets qubic-train apart from qubic: it lends the host LibTorch and MPI, and then runs the
// command.
using Preparation = std::function<int(const std::string& command, const Request& request,
                                      Host& host, const CommandRunner& run)>;

// The body of a main function. It turns every exception into one message and an exit status. With
// no preparation, it becomes qubic-train when a command needs that.
int run_program(const std::vector<std::string>& words, const Preparation& prepare = {});

}  // namespace qubic
