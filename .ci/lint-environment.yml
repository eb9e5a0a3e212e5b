name: qubic-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.0
  - compiler-rt=22.1.0
  - shellcheck
  - biome=2.4.10
  - typescript=5.9.3
