name: qubic-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=24
  - esbuild=0.28.0
  - cmake=4.4.4
  - ninja=1.13.2
  - libboost-headers=1.91.0
  - fmt=12.1.0
  - nlohmann_json=3.12.0
  - tomlplusplus=3.3.0
