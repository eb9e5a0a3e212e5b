#include "train/mpi/mpi_transport.h"

#include <thread>

#include "support/core/error.h"

#ifdef QUBIC_MPI
#include <mpi.h>
#endif

namespace qubic {
namespace {

#ifdef QUBIC_MPI
// Blocking calls spin in Open MPI, so every wait here is a test and a sleep.
class MpiTransport final : public Transport {
 public:
  explicit MpiTransport(Monitor monitor) : monitor_(std::move(monitor)) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    if (provided < MPI_THREAD_SERIALIZED) throw Failure("this MPI cannot be used from threads");
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  }

  // Finalising waits for every rank. After a failure, leaving without it makes mpirun end them.
  ~MpiTransport() override {
    if (std::uncaught_exceptions() == 0) MPI_Finalize();
  }

  int rank() const override { return rank_; }
  int ranks() const override { return ranks_; }

  void send(const Message& message) override {
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, message.rank,
              static_cast<int>(message.tag), MPI_COMM_WORLD, &request);
    wait_for(request);
  }

  std::optional<Message> try_receive() override {
    int arrived = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived == 0) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, static_cast<Tag>(status.MPI_TAG), std::string(size, '\0')};
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Irecv(message.bytes.data(), size, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG,
              MPI_COMM_WORLD, &request);
    wait_for(request);
    return message;
  }

 private:
  void wait_for(MPI_Request& request) const {
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && done == 0;) {
      monitor_.throw_if_stopped();
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  }

  Monitor monitor_;
  int rank_ = 0;
  int ranks_ = 1;
};
#endif

}  // namespace

std::unique_ptr<Transport> connect_to_ranks([[maybe_unused]] const Monitor& monitor) {
  if (!is_launched_by_mpi()) return nullptr;
#ifdef QUBIC_MPI
  return std::make_unique<MpiTransport>(monitor);
#else
  throw InputError("this qubic was built without MPI; install Open MPI and build it again");
#endif
}

}  // namespace qubic
