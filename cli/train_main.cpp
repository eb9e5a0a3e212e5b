// The qubic-train program, which `qubic train` and `qubic sweep` become when they need LibTorch or
// MPI.

#include <malloc.h>

#include "cli/commands/commands.h"
#include "cli/commands/train.h"
#include "cli/program.h"
#include "support/core/bytes.h"
#include "support/core/text.h"
#include "train/cluster/mpi_transport.h"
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

void lead_ranks(const Arguments& arguments, const Context& context,
                std::unique_ptr<Transport> transport) {
  Cluster cluster(*transport, context.monitor);
  fmt::print(stderr, "self-play is shared with {}, with {} in all\n",
             counted(transport->ranks() - 1, "more rank"), counted(cluster.threads(), "thread"));
  const auto disband = [&] {
    cluster.dismiss(context.monitor);
    transport.reset();
  };
  try {
    lead_training(arguments, context, {open_device, &cluster});
  } catch (const std::runtime_error&) {
    disband();  // In good order, so that mpirun passes on our exit status.
    throw;
  }
  disband();
}

ExitStatus run_train(const Arguments& arguments, const Context& context) {
  std::unique_ptr<Transport> transport = connect_to_ranks(context.monitor);
  if (!transport) {
    lead_training(arguments, context, {open_device});
  } else if (transport->rank() == 0) {
    lead_ranks(arguments, context, std::move(transport));
  } else {
    serve(*transport, arguments.threads(), context.monitor);
  }
  return ExitStatus::kDone;
}

ExitStatus run_sweep(const Arguments& arguments, const Context& context) {
  return lead_sweep(arguments, context, {open_device});
}

}  // namespace
}  // namespace qubic

// Takes the words of either command. With no command's name, they are those of `train`.
int main(int argc, char** argv) {
  using namespace qubic;
  return run_program([&] {
    const std::string_view name = argc > 1 ? argv[1] : "";
    Command command = name == "sweep" ? sweep_command() : train_command();
    command.run = name == "sweep" ? run_sweep : run_train;
    return run_command(command, {argv + (name == command.name ? 2 : 1), argv + argc});
  });
}
