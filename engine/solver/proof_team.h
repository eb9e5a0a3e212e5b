#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "engine/solver/gravity_search.h"
#include "engine/solver/proof_table.h"

namespace qubic {

// Each thread's path from the root to the node that it is in. They only steer the threads, so
// hashes are enough.
class ThreadPaths {
 public:
  explicit ThreadPaths(int threads) : paths_(threads) {}

  // A recall can arrive just after its thread has left. It must not outlast the task.
  void start(int thread) { paths_[thread].solved_ply.store(kNone, kRelaxed); }

  void enter(int thread, const Position& position) {
    paths_[thread].hashes[position.ply()].store(mark_of(position), kRelaxed);
  }
  void leave(int thread, const Position& position) {
    paths_[thread].hashes[position.ply()].store(kNowhere, kRelaxed);
    if (!must_leave(thread, position.ply() - 1)) paths_[thread].solved_ply.store(kNone, kRelaxed);
  }

  bool is_visited(const Position& position) const {
    return std::ranges::any_of(paths_, [&](const Path& path) { return path.holds(position); });
  }

  // Tells the threads below this position that their work is no longer needed.
  void recall_from(const Position& solved) {
    for (Path& path : paths_) {
      if (path.holds(solved)) path.solved_ply.store(solved.ply(), kRelaxed);
    }
  }
  bool must_leave(int thread, int ply) const {
    return ply >= paths_[thread].solved_ply.load(kRelaxed);
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr int kNone = kMaxCells + 1;

  static constexpr std::uint64_t kNowhere = 0;

  // Never kNowhere, which the empty board's hash is.
  static std::uint64_t mark_of(const Position& position) { return position.hash() | 1; }

  struct Path {
    std::array<std::atomic<std::uint64_t>, kMaxCells + 1> hashes{};  // By ply.
    std::atomic<int> solved_ply = kNone;

    bool holds(const Position& position) const {
      return hashes[position.ply()].load(kRelaxed) == mark_of(position);
    }
  };

  std::vector<Path> paths_;
};

// What the threads of a proof share.
struct ProofTeam {
  ProofTeam(const Game& game, std::size_t table_bytes,
            std::unique_ptr<GravitySearch> gravity_search, int threads)
      : table(game, table_bytes, threads), endings(std::move(gravity_search)), paths(threads) {}

  ProofTable table;
  std::unique_ptr<GravitySearch> endings;  // Null where it does not apply.
  ThreadPaths paths;
  alignas(64) std::atomic<std::int64_t> nodes = 0;
};

}  // namespace qubic
