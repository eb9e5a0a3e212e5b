# Added to environment.yml for a GPU, the LibTorch gradient, or several machines.
  - libtorch=2.14.1=cpu_mkl*
  - openmpi=5.0.11
