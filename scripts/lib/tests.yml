# Added to environment.yml for the tests and benchmarks.
  - gtest=1.17.0
  - gmock=1.17.0
  - rapidcheck=2023.4.13
  - benchmark=1.9.5
