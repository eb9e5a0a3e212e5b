# Built by scripts/package. The versions are those of environment.yml and scripts/lib/trainer.yml, but for LibTorch's.
context:
  torch_build: ${{ "cpu_mkl*" if x86_64 else "cpu_generic*" }}

package:
  name: qubic
  version: ${{ env.get("QUBIC_VERSION") }}

source:
  path: ..

build:
  script:
    - cmake -S . -B package-build -G Ninja $CMAKE_ARGS -DQUBIC_X86_64_V3=ON -DQUBIC_TRAINER=ON
      -DQUBIC_PYTHON=ON -DPython_EXECUTABLE=$PYTHON -DQUBIC_PYTHON_PACKAGES=$SP_DIR
      -DQUBIC_PAGE_BUILD="${{ env.get("QUBIC_PAGE_BUILD") }}"
      -DCMAKE_PREFIX_PATH=$PREFIX -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_INSTALL_RPATH=$PREFIX/lib
    - cmake --build package-build --parallel $CPU_COUNT --target install

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake 4.4.4.*
    - ninja 1.13.2.*
  host:
    - libtorch ==2.10.0 ${{ torch_build }}  # The latest version that has a CUDA build too.
    - eigen 5.0.1.*
    - hdf5 ==2.2.0 nompi_*
    - libboost-devel 1.91.0.*
    - tomlplusplus 3.3.0.*
    - fmt 12.1.0.*
    - libiconv
    - nlohmann_json 3.12.0.*
    - openmpi 5.0.11.*
    - python 3.13.*
    - pybind11 3.0.*
  # LibTorch adds its version by itself, and leaves the choice of its CPU or CUDA build to the user.
  run:
    - python
    - numpy
    - tomlplusplus 3.3.0.*

tests:
  - script:
      - qubic train qubic-quick
      - qubic train tic-tac-toe --set iterations=1 --set training.gradient=libtorch
      - qubic tournament --agent model --agent threat --games 2
      - qubic web --out play.html
      - echo ABOUT | pbrain-qubic
      - python -c "import qubic; qubic.choose_move(qubic.Game().position(), 'model')"

about:
  license: MIT
  license_file: NOTICES.md
  summary: Train, test and play agents for 3D tic-tac-toe
