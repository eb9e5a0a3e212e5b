#include "mcts/model_files/model_file.h"
#include "tests/helpers/testing.h"
#include "train/data/shard.h"

namespace qubic::test {
namespace {

Path original(const char* name) { return source_file("tests/data/formats/run-1") / name; }
Path resaved(const char* name) { return source_file("tests/data/resaved") / name; }

}  // namespace

TEST(ResavedFiles, HarmlessChangesReadAsTheOriginal) {
  EXPECT_EQ(load_model(resaved("model-doubles.h5")), load_model(original("model.h5")));
  EXPECT_EQ(load_shard(resaved("shard-user-block.h5")), load_shard(original("games/000001.h5")));
}

TEST(ResavedFiles, OtherChangesAreRefusedByTheirCause) {
  expect_bad_input(run_qubic({"inspect", resaved("model-transposed.h5")}), "has the shape");
  expect_bad_input(run_qubic({"inspect", resaved("model-integers.h5")}),
                   "does not hold floating-point");
  expect_bad_input(run_qubic({"inspect", resaved("shard-lzf.h5")}), "compressed with 'lzf'");
  expect_bad_input(run_qubic({"inspect", resaved("shard-huge.h5")}),
                   "'lengths' would take 7629 MB");
}

}  // namespace qubic::test
