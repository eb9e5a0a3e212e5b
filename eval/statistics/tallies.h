#pragma once

#include <cstdint>
#include <vector>

// Summaries of any number of games, in bounded memory.

namespace qubic {

class MoveTimes {
 public:
  void add(double seconds);

  std::int64_t count() const { return count_; }
  double total() const { return total_; }
  double mean() const { return count_ == 0 ? 0 : total_ / static_cast<double>(count_); }
  double max() const { return max_; }

  // Within 1% of the exact quantile.
  double quantile(double share) const;

 private:
  std::vector<std::int64_t> buckets_;
  std::int64_t count_ = 0;
  double total_ = 0;
  double max_ = 0;
};

// Counts different hashes: exactly up to kExactUpTo, and beyond that from a sample, within about
// 1%.
class DistinctCounter {
 public:
  static constexpr std::size_t kExactUpTo = 1 << 17;

  void add(std::uint64_t hash);
  std::int64_t count() const;

 private:
  void compact();

  std::vector<std::uint64_t> sample_;  // The hashes that start with `halvings_` zero bits.
  int halvings_ = 0;
};

}  // namespace qubic
