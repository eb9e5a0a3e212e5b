#include "support/system/cores.h"
#include "tests/helpers/testing.h"

namespace qubic::test {

TEST(Cores, AParentGroupsQuotaBindsInBothVersionsOfControlGroups) {
  const Scratch scratch;
  scratch.write("proc/self/cgroup", "0::/job/step\n");
  scratch.write("sys/fs/cgroup/job/step/cpu.max", "max 100000\n");
  scratch.write("sys/fs/cgroup/job/cpu.max", "550000 100000\n");
  EXPECT_EQ(core_quota(scratch.path()), 6);

  scratch.write("proc/self/cgroup", "4:cpu,cpuacct:/old\n3:memory:/old\n");
  scratch.write("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_quota_us", "300000\n");
  scratch.write("sys/fs/cgroup/cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(core_quota(scratch.path()), 3);
}

}  // namespace qubic::test
