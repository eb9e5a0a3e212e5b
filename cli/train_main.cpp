// The qubic-train program, which `qubic train` and `qubic sweep` become when they need LibTorch or
// MPI.

#include <malloc.h>

#include "api/host/host.h"
#include "cli/program/processor_check.h"
#include "cli/program/program.h"
#include "support/core/bytes.h"
#include "support/core/text.h"
#include "train/mpi/mpi_transport.h"
#include "train/torch/torch_reference.h"

namespace qubic {
namespace {

// LibTorch frees and allocates large tensors at every step. Left alone, glibc hands each one back
// to the kernel.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 256 * kMegabyte);
}

ReferenceFactory open_device(const std::string& device) {
  check_torch_device(device);
  keep_freed_memory();
  return make_torch_reference;
}

int lead_ranks(std::unique_ptr<Transport> transport, const Monitor& monitor, Host& host,
               const CommandRunner& run) {
  Cluster cluster(*transport, monitor);
  monitor.note(fmt::format("self-play is shared with {}, adding {}",
                           counted(transport->ranks() - 1, "more rank"),
                           counted(cluster.threads(), "thread")));
  host.remote_players = &cluster;
  const auto disband = [&] {
    cluster.dismiss(monitor);
    transport.reset();
  };
  int status = 0;
  try {
    status = run();
  } catch (const std::runtime_error&) {
    disband();  // In good order, so that mpirun passes on our exit status.
    throw;
  }
  disband();
  return status;
}

int with_libtorch_and_mpi(const std::string& command, const Request& request, Host& host,
                          const CommandRunner& run) {
  const Monitor& monitor = request.context.monitor;
  host.open_device = open_device;
  std::unique_ptr<Transport> transport = command == "train" ? connect_to_ranks(monitor) : nullptr;
  if (!transport) return run();
  if (transport->rank() == 0) return lead_ranks(std::move(transport), monitor, host, run);
  serve(*transport, request.threads(), monitor);
  return 0;
}

}  // namespace
}  // namespace qubic

int main(int argc, char** argv) {
  return qubic::run_program({argv + 1, argv + argc}, qubic::with_libtorch_and_mpi);
}
