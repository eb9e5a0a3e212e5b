#include "mcts/model_files/model_file.h"
#include "tests/helpers/tiny_run.h"
#include "train/run/run_directory.h"

namespace qubic::test {

TEST(StoredRun, VersionOneOpensWholeAndGoesOn) {
  const Scratch scratch;
  const RunPaths run{scratch / "run"};
  std::filesystem::copy(source_file("tests/data/formats/run-1"), run.root,
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(load_model(run.model()), load_checkpoint(run.checkpoint()).model);
  EXPECT_EQ(load_shard(run.shard(1)).model_hash, load_model(run.saved_model(0)).hash());
  EXPECT_EQ(run_qubic(tiny_run(run.root, 3)).json()["games"], 36);
}

}  // namespace qubic::test
