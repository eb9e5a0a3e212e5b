name: qubic
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0.0
  - binutils=2.46.1
  - cmake=4.4.4
  - ninja=1.13.2
  - libtorch=2.14.1=cpu_mkl*
  - eigen=5.0.1
  - hdf5=2.2.0=nompi_*
  - libboost-devel=1.91.0
  - tomlplusplus=3.3.0
  - fmt=12.1.0
  - nlohmann_json=3.12.0
  - openmpi=5.0.11
  - gtest=1.17.0
  - gmock=1.17.0
  - rapidcheck=2023.4.13
  - benchmark=1.9.5
