#include "support/formats/hdf5.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Hdf5, DamageAnywhereIsNoticedOrHarmless) {
  const std::vector<float> values{1, 2, 3, 4, 5, 6};
  Hdf5Writer writer({"sample", 1});
  writer.array<float>("values", values, 3);
  const std::string bytes = writer.finish();
  int noticed = 0;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    std::string damaged = bytes;
    damaged[at] ^= 0x10;
    const std::string message = refusal([&] {
      const Hdf5Reader reader(damaged);
      reader.expect({"sample", 1});
      EXPECT_EQ(reader.array<float>("values", 2, 3), values);
    });
    noticed += message == "accepted" ? 0 : 1;
  }
  EXPECT_GT(noticed, 100);
}

TEST(Hdf5, ANewerVersionOrAnotherFormatIsNamed) {
  const std::string bytes = Hdf5Writer({"sample", 2}).finish();
  EXPECT_THAT(refusal([&] { Hdf5Reader(bytes).expect({"sample", 1}); }), HasSubstr("newer qubic"));
  EXPECT_THAT(refusal([&] { Hdf5Reader(bytes).expect({"other", 2}); }), HasSubstr("'sample'"));
}

}  // namespace qubic::test
