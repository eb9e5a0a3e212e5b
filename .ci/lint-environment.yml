name: qubic-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1.0
  - compiler-rt=22.1.0
  - shellcheck
