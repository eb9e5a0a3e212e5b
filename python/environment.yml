# These are the latest versions of Python and PyTorch that conda-forge has with ONNX and Gymnasium.
name: qubic-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12  # With CUDA: 3.13
  - pip
  - numpy=2.5.4
  - pybind11=3.0.1
  - libtorch=2.10.0=cpu_mkl*
  - pytorch=2.10.0
  - gymnasium=1.2.3
  - onnx=1.21.0
  - onnxscript=0.5.6
  - onnxruntime=1.24.2
  - pytest=9.1.1
  - mypy=1.20.0
  - ruff=0.16.9
