#pragma once

#include <algorithm>
#include <array>
#include <mutex>
#include <utility>
#include <vector>

#include "engine/rules/types.h"
#include "support/core/random.h"
#include "support/core/threads.h"

namespace qubic {

// What is proved of a position's value.
struct Bounds {
  Outcome least = Outcome::kLoss;
  Outcome most = Outcome::kWin;
};

// Alpha-beta's transposition table. It holds whole positions, and threads may share it.
template <typename Cells>
class BoundsTable {
 public:
  using Key = std::array<Cells, 2>;

  explicit BoundsTable(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  void prefetch(const Key& key) { __builtin_prefetch(&bucket_for(key)); }

  Bounds find(const Key& key) {
    Bucket& bucket = bucket_for(key);
    const std::scoped_lock lock(bucket.lock);
    const int slot = bucket.slot_of(key);
    return slot < kSlots ? bucket.bounds[slot] : Bounds();
  }

  // A full bucket forgets what took the least work, which is a logarithm of nodes.
  void store(const Key& key, Bounds bounds, std::uint8_t work) {
    Bucket& bucket = bucket_for(key);
    const std::scoped_lock lock(bucket.lock);
    int slot = bucket.slot_of(key);
    if (slot < kSlots) {
      const Bounds known = bucket.bounds[slot];
      bounds = {std::max(bounds.least, known.least), std::min(bounds.most, known.most)};
      work = std::max(work, bucket.work[slot]);
    } else {
      slot = static_cast<int>(std::ranges::min_element(bucket.work) - bucket.work.begin());
    }
    bucket.keys[slot] = key;
    bucket.bounds[slot] = bounds;
    bucket.work[slot] = work;
  }

  // No other thread may be using it during these two.
  void grow_towards(std::size_t entries) {
    // Growing needs the old buckets beside the new ones, and the cap covers both.
    const std::size_t most = max_bytes_ / sizeof(Bucket) * kGrowth / (kGrowth + 1);
    std::size_t size = buckets_.size();
    while (size * kSlots < entries && size < most) size *= kGrowth;
    if (size * kGrowth > most) size = most;
    if (size <= buckets_.size()) return;
    for (const Bucket& old : std::exchange(buckets_, std::vector<Bucket>(size))) {
      for (int slot = 0; slot < kSlots; ++slot) {
        if (old.work[slot] > 0) store(old.keys[slot], old.bounds[slot], old.work[slot]);
      }
    }
  }
  void clear() { buckets_ = std::vector<Bucket>(kFirstBuckets); }

 private:
  static constexpr int kSlots = 3;
  static constexpr std::size_t kFirstBuckets = 256;
  static constexpr std::size_t kGrowth = 4;

  // With a Word of cells, one cache line. A free slot holds the empty board, and nothing about it.
  struct alignas(64) Bucket {
    std::array<Key, kSlots> keys{};
    std::array<Bounds, kSlots> bounds{};
    std::array<std::uint8_t, kSlots> work{};
    SpinLock lock;

    int slot_of(const Key& key) const {
      int slot = 0;
      while (slot < kSlots && (keys[slot][0] != key[0] || keys[slot][1] != key[1])) ++slot;
      return slot;
    }
  };

  Bucket& bucket_for(const Key& key) {
    std::uint64_t hash = 0;
    for (const Cells cells : key) {
      for (const Word word : words_of(cells)) hash = scramble(hash + word);
    }
    return buckets_[(hash >> 32) * buckets_.size() >> 32];
  }

  std::size_t max_bytes_;
  std::vector<Bucket> buckets_ = std::vector<Bucket>(kFirstBuckets);
};

}  // namespace qubic
