#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace qubic {

// A list of rows whose items never move. It takes memory a block at a time and keeps it when
// cleared, so it allocates only when it is longer than it has ever been, and then seldom.
template <typename Item>
class Pool {
 public:
  static constexpr std::size_t kBlockRows = 256;

  explicit Pool(std::size_t row_length = 1) : row_length_(row_length) {}

  std::size_t size() const { return size_; }
  std::size_t room() const { return blocks_.size() * kBlockRows; }

  // A row's first item.
  Item& operator[](std::size_t row) {
    return blocks_[row / kBlockRows][row % kBlockRows * row_length_];
  }

  // The new row holds whatever was there before.
  std::span<Item> add_row() {
    if (size_ == room()) blocks_.emplace_back(kBlockRows * row_length_);
    return {&(*this)[size_++], row_length_};
  }
  template <typename... Arguments>
  Item& add(const Arguments&... arguments) {
    static_assert(std::is_trivially_destructible_v<Item>);
    return *std::construct_at(add_row().data(), arguments...);
  }

  void clear() { size_ = 0; }

 private:
  std::size_t row_length_;
  std::vector<std::vector<Item>> blocks_;
  std::size_t size_ = 0;
};

}  // namespace qubic
