# What scripts/wheel builds with. A wheel uses its user's own C and C++ runtime, so the compiler and
# the libraries are older than those of environment.yml.
name: qubic-wheel
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc=12.4.0
  - gxx=12.4.0
  - sysroot_linux-64=2.28
  - cmake=4.4.3
  - ninja=1.13.2
  - eigen=5.0.1
  - hdf5=1.14.3=nompi_*_105
  - libboost-devel=1.85.0
  - tomlplusplus=3.3.0
  - fmt=10.2.1
  - libiconv=1.18
  - nlohmann_json=3.12.0
  - pip
  - pybind11=3.0.1
  - scikit-build-core=1.1.1
  - auditwheel=6.6.0
  - patchelf=0.19.2
  - wheel=0.48.0
