#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "train/self_play/shard_player.h"

// Self-play on other machines. Rank 0 hands out runs of game numbers, each with the config and the
// model, so the other ranks keep no state and need no disk.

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

  // Waits for a message, calling `poll` meanwhile.
  Message receive(const std::function<void()>& poll = throw_if_interrupted);
};

// The other ranks, as rank 0 sees them.
class Cluster {
 public:
  // Games from `first` on, as an encoded shard.
  struct Part {
    int first;
    std::string bytes;
  };

  explicit Cluster(Transport& transport);

  // Hands out games until the queue is empty, and returns once all are back.
  // Touches no HDF5, so it may run beside the learner.
  std::vector<Part> play(const ShardOrder& order, const std::string& encoded_model,
                         GameQueue& queue, int local_threads, const ShardHooks& hooks);

  // Ends every rank's `serve`, in the middle of a job if need be.
  void dismiss();

  int threads() const;

 private:
  Transport& transport_;
  std::vector<int> threads_;  // By rank; 0 for this one.
};

// What the other ranks do: play what they are sent, until dismissed.
void serve(Transport& transport, int threads);

}  // namespace qubic
