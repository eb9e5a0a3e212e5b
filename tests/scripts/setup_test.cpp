#include "tests/helpers/testing.h"

namespace qubic::test {

// The set-up scripts, with stand-ins for the tools that they call.
class SetUpScripts : public ::testing::Test {
 protected:
  void tool(const std::string& name, const std::string& body) const {
    scratch.write_program("bin/" + name,
                          fmt::format("#!/bin/bash\necho {} \"$@\" >>{}\n{}\n", name, calls, body));
  }

  Finished run(const std::string& commands) const {
    return Process(
               {"bash", "-c",
                R"(set -euo pipefail; root=$0; cd "$1"; PATH=$1/bin:$PATH; source "$root/scripts/lib/setup.sh"; )" +
                    commands,
                source_file(""), scratch.path()})
        .wait();
  }

  void working_conda() const { tool("micromamba", "mkdir -p \"$4/conda-meta\""); }

  Scratch scratch;
  std::string calls = scratch.write("calls", "");
  std::string install = "route=conda; environment=env; install_dependencies trainer";
};

TEST_F(SetUpScripts, AFailedSolveShowsItsReasonAndKeepsTheEnvironment) {
  tool("micromamba", "mkdir \"$4\"; echo nothing provides libfoo; exit 1");
  scratch.write("env/conda-meta/history", "kept");
  const Finished finished = run(install);
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, HasSubstr("nothing provides libfoo"));
  EXPECT_EQ(contents(scratch / "env/conda-meta/history"), "kept");
  EXPECT_THAT(contents(calls), HasSubstr("--override-channels --channel conda-forge"));
}

TEST_F(SetUpScripts, LibTorchFollowsThePlatformOrAWishThatLasts) {
  working_conda();
  tool("uname", "echo aarch64");
  run(install);
  EXPECT_THAT(contents(calls), AllOf(HasSubstr("=cpu_generic*"), Not(HasSubstr("mkl"))));
  run("QUBIC_TORCH=cuda; " + install);
  run(install);
  EXPECT_THAT(contents(scratch / "env/.installed.yml"), HasSubstr("=cuda*"));
}

TEST_F(SetUpScripts, APathWithASpaceIsRefusedBeforeTheDownload) {
  working_conda();
  EXPECT_THAT(run("install_conda_environment \"$root/environment.yml\" 'env two'").err,
              HasSubstr("a path with a space"));
  EXPECT_EQ(contents(calls), "");
}

TEST_F(SetUpScripts, UbuntuIsToldWhatToInstallInstead) {
  tool("dpkg-query", "exit 1");
  tool("apt-get", "");
  tool("sudo", "\"$@\"");
  for (const std::string candidate : {"(none)", "1.8.1-4"}) {
    tool("apt-cache", "echo '  Candidate: " + candidate + "'");
    EXPECT_THAT(run("install_debian_packages libtorch-dev").err, HasSubstr("Install micromamba"));
  }
  EXPECT_THAT(contents(calls), Not(HasSubstr("apt-get install")));

  tool("apt-cache", "[[ $2 == libtorch-dev ]] || echo '  Candidate: 4:13.2.0-7ubuntu1'");
  EXPECT_EQ(run("route=debian; install_dependencies").status, 0);
  EXPECT_THAT(contents(calls), HasSubstr("--no-install-recommends g++ cmake"));
}

TEST_F(SetUpScripts, WithoutCondaThePageSaysWhatToInstall) {
  const Finished finished = run("web_tools=none; conda_tool() { false; }; use_web_tools");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("Emscripten"), HasSubstr("Install micromamba")));
}

TEST_F(SetUpScripts, LibTorchAndMpiComeOnlyWithABuildThatNeedsThemAndThenStay) {
  working_conda();
  tool("cmake", "");
  const auto installed_by = [&](const std::string& options) {
    run("route=conda; environment=env; build_in folder qubic " + options);
    return contents(scratch / "env/.installed.yml");
  };
  EXPECT_THAT(installed_by(""), AllOf(HasSubstr("hdf5="), Not(HasSubstr("libtorch=")),
                                      Not(HasSubstr("openmpi=")), Not(HasSubstr("gtest="))));
  EXPECT_THAT(installed_by("-DQUBIC_TRAINER=ON"),
              AllOf(HasSubstr("libtorch="), HasSubstr("openmpi=")));
  EXPECT_THAT(installed_by(""), AllOf(HasSubstr("libtorch="), Not(HasSubstr("gtest="))));
}

TEST_F(SetUpScripts, ABuildWhoseCompilerIsKilledGoesOnWithOneJob) {
  tool("nproc", "echo 64");
  tool("cmake", "[[ -e killed ]] || { touch killed; exit 1; }");
  EXPECT_EQ(run("compile folder").status, 0);
  EXPECT_THAT(contents(calls), ::testing::EndsWith("--parallel 1\n"));
}

TEST_F(SetUpScripts, TheSlurmJobStopsAndRequeuesOnlyAtItsTimeLimit) {
  const std::string job =
      "SLURM_CPUS_PER_TASK=1 SLURM_JOB_ID=7 bash \"$root/configs/cluster.slurm\"";
  tool("scontrol", "");
  tool("mpirun", "exit 2");
  EXPECT_EQ(run(job).status, 2);
  EXPECT_THAT(contents(calls), Not(HasSubstr("scontrol")));
  tool("mpirun",
       "trap 'echo stopped >>calls; exit 130' TERM; sleep 0.2; kill -USR1 $PPID; while sleep 0.05; "
       "do :; done");
  EXPECT_EQ(run(job).status, 0);
  EXPECT_THAT(contents(calls), ::testing::EndsWith("stopped\nscontrol requeue 7\n"));
}

TEST_F(SetUpScripts, EveryDependencyIsAskedForAndNoChannelIsTakenForOne) {
  working_conda();
  scratch.write("few.yml",
                "channels:\n  - nodefaults\ndependencies:\n  - pinned=1\n  - loose # Why.\n");
  run("install_conda_environment few.yml env");
  EXPECT_THAT(contents(calls), ::testing::EndsWith("conda-forge pinned=1 loose\n"));
}

TEST_F(SetUpScripts, PythonsEnvironmentFollowsTheChoiceOfCuda) {
  working_conda();
  run("QUBIC_TORCH=cuda; " + install);
  run("environment=env; install_conda_environment \"$root/python/environment.yml\" python");
  EXPECT_THAT(contents(scratch / "python/.installed.yml"),
              AllOf(HasSubstr("=cuda*"), HasSubstr("- pytorch\n")));
}

TEST_F(SetUpScripts, ThePackageLeavesTheChoiceOfCudaToItsUser) {
  const std::string recipe = contents(source_file("packaging/recipe.yaml"));
  const std::size_t run = recipe.find("  run:");
  EXPECT_THAT(recipe.substr(run, recipe.find("tests:") - run), Not(HasSubstr("libtorch")));
}

TEST_F(SetUpScripts, WhereEveryTestMustRunOnlyOneThatNeedsAGpuMaySkip) {
  const auto run_with_skipped = [&](const std::string& name, const std::string& setting) {
    scratch.write(
        "tests/CTestTestfile.cmake",
        fmt::format(
            "add_test({0} false)\nset_tests_properties({0} PROPERTIES SKIP_RETURN_CODE 1)\n",
            name));
    return run("QUBIC_EVERY_TEST=" + setting + "; run_tests \"$PWD/tests\"");
  };
  EXPECT_EQ(run_with_skipped("Page.play", "").status, 0);
  EXPECT_EQ(run_with_skipped("Learner.OnAGpu", "1").status, 0);
  const Finished strict = run_with_skipped("Page.play", "1");
  EXPECT_EQ(strict.status, 1);
  EXPECT_THAT(strict.err, HasSubstr("skipped:\nPage.play"));
}

TEST_F(SetUpScripts, ACheckoutOnWindowsKeepsTheScriptsLineEnds) {
  scratch.write(".gitattributes", contents(source_file(".gitattributes")));
  scratch.write("scripts/qubic", "#!/bin/sh\n");
  run("git init -q; git config core.autocrlf true; git add scripts; rm scripts/qubic; git checkout "
      "scripts");
  EXPECT_EQ(contents(scratch / "scripts/qubic"), "#!/bin/sh\n");
}

}  // namespace qubic::test
