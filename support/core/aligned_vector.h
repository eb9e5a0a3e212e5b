#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace qubic {

template <typename Item>
struct CacheLineAllocator {
  using value_type = Item;
  static constexpr std::align_val_t kCacheLine{64};

  CacheLineAllocator() = default;
  template <typename Other>
  explicit CacheLineAllocator(const CacheLineAllocator<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(::operator new(count * sizeof(Item), kCacheLine));
  }
  void deallocate(Item* items, std::size_t /*count*/) { ::operator delete(items, kCacheLine); }

  bool operator==(const CacheLineAllocator&) const = default;
};

// It starts on a cache line, so that no vector load straddles two.
template <typename Item>
using AlignedVector = std::vector<Item, CacheLineAllocator<Item>>;

}  // namespace qubic
