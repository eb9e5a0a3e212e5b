#include "eval/statistics/tallies.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace qubic {
namespace {

constexpr double kShortestTime = 1e-8;
constexpr double kBucketRatio = 1.02;

}  // namespace

void MoveTimes::add(double seconds) {
  const auto bucket = static_cast<std::size_t>(
      std::log(std::max(seconds, kShortestTime) / kShortestTime) / std::log(kBucketRatio));
  if (bucket >= buckets_.size()) buckets_.resize(bucket + 1);
  ++buckets_[bucket];
  ++count_;
  total_ += seconds;
  max_ = std::max(max_, seconds);
}

double MoveTimes::quantile(double share) const {
  double seen = 0;
  for (std::size_t bucket = 0; bucket < buckets_.size(); ++bucket) {
    seen += static_cast<double>(buckets_[bucket]);
    if (seen >= share * static_cast<double>(count_)) {
      return std::min(max_,
                      kShortestTime * std::pow(kBucketRatio, static_cast<double>(bucket) + 0.5));
    }
  }
  return max_;
}

void DistinctCounter::add(std::uint64_t hash) {
  if (std::countl_zero(hash) < halvings_) return;
  sample_.push_back(hash);
  if (sample_.size() >= kExactUpTo + kExactUpTo / 8) compact();
}

void DistinctCounter::compact() {
  std::ranges::sort(sample_);
  sample_.erase(std::unique(sample_.begin(), sample_.end()), sample_.end());
  while (sample_.size() > kExactUpTo) {
    ++halvings_;
    std::erase_if(sample_, [&](std::uint64_t hash) { return std::countl_zero(hash) < halvings_; });
  }
}

std::int64_t DistinctCounter::count() const {
  DistinctCounter copy = *this;
  copy.compact();
  return std::ssize(copy.sample_) << copy.halvings_;
}

}  // namespace qubic
