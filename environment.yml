# What every command needs. scripts/lib/trainer.yml and tests.yml add to it on first use.
name: qubic
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=2.0.0
  - binutils=2.46.1
  - cmake=4.4.4
  - ninja=1.13.2
  - eigen=5.0.1
  - hdf5=2.2.0=nompi_*
  - libboost-devel=1.91.0
  - tomlplusplus=3.3.0
  - fmt=12.1.0
  - libiconv=1.18  # Other parts bring it too, and its header then hides that of glibc.
  - nlohmann_json=3.12.0
