#include <bitset>

#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Bitboard, ShiftsAndCountsAsABitsetDoes) {
  using Plain = std::bitset<kMaxCells>;
  const auto plain_of = [](Bitboard cells) {
    Plain plain;
    for (const int cell : BitsOf{cells}) plain.set(cell);
    return plain;
  };
  Rng rng(1);
  for (int places = 0; places <= kMaxCells; ++places) {
    const Bitboard cells(
        Bitboard::Words{rng.next(), places % 3 == 0 ? 0 : rng.next(), rng.next(), rng.next()});
    ASSERT_EQ(plain_of(cells << places), plain_of(cells) << places);
    ASSERT_EQ(plain_of(cells >> places), plain_of(cells) >> places);
    ASSERT_EQ(count_of(cells), plain_of(cells).count());
  }
}

TEST(MoveSet, HoldsEveryIndexInOrder) {
  MoveSet all;
  for (int index = Move::kCount - 1; index >= 0; --index) {
    ASSERT_FALSE(all.contains(Move(index)));
    all.insert(Move(index));
    ASSERT_EQ(all[0], Move(index));
    ASSERT_EQ(all.size(), Move::kCount - index);
  }
}

}  // namespace qubic::test
