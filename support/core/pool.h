#pragma once

#include <cstddef>
#include <vector>

namespace qubic {

// A list whose items never move. It takes memory a block at a time and keeps it when cleared, so it
// allocates only when it is longer than it has ever been, and then seldom.
template <typename Item>
class Pool {
 public:
  std::size_t size() const { return size_; }
  Item& operator[](std::size_t index) { return blocks_[index / kBlockItems][index % kBlockItems]; }

  Item& add(const Item& item) {
    if (size_ == blocks_.size() * kBlockItems) blocks_.emplace_back(kBlockItems);
    return (*this)[size_++] = item;
  }

  void clear() { size_ = 0; }

 private:
  static constexpr std::size_t kBlockItems = 1024;

  std::vector<std::vector<Item>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace qubic
