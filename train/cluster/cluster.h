#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "support/documents/json.h"
#include "train/self_play/shard_player.h"

// Self-play and rating on other machines. Rank 0 hands out runs of game numbers, each with the
// config and the model, so the other ranks keep no state and need no disk.

namespace qubic {

// Messages between ranks, in order. One thread at a time may use it, and waiting never spins.
class Transport {
 public:
  enum class Tag : std::uint8_t { kReady, kJob, kGames, kError, kStop, kStopped };

  struct Message {
    int rank;  // At the other end.
    Tag tag;
    std::string bytes;
  };

  virtual ~Transport() = default;

  virtual int rank() const = 0;
  virtual int ranks() const = 0;
  virtual void send(const Message& message) = 0;
  virtual std::optional<Message> try_receive() = 0;

  // Waits for a message. Throws Stopped.
  Message receive(const Monitor& monitor);
};

// The other ranks, as rank 0 sees them.
class Cluster final : public RemotePlayers {
 public:
  explicit Cluster(Transport& transport, const Monitor& monitor = {});

  std::vector<Part> play(const ShardOrder& order, GameQueue& queue, int local_threads,
                         const Monitor& monitor, ProgressMeter* progress) override;
  std::vector<Part> play(const PairsOrder& order, GameQueue& queue, int local_threads,
                         const Monitor& monitor, ProgressMeter* progress) override;

  // Ends every rank's `serve`, in the middle of a job if need be.
  void dismiss(const Monitor& monitor);

  int threads() const;

 private:
  std::vector<Part> share_out(Json header, const std::string& models, GameQueue& queue,
                              int local_threads, const Monitor& monitor, ProgressMeter* progress);

  Transport& transport_;
  std::vector<int> threads_;  // By rank; 0 for this one.
};

// What the other ranks do: play what they are sent, until dismissed.
void serve(Transport& transport, int threads, const Monitor& monitor);

bool is_launched_by_mpi();

}  // namespace qubic
