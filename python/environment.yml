name: qubic-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13
  - pip
  - numpy=2.5.4
  - pybind11=3.0.4
  - libtorch=2.14.1=cpu_mkl*
  - pytorch=2.14.1
  - pytest=9.1.1
  - mypy=1.20.0
  - ruff=0.16.9
