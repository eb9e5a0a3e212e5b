name: qubic-web-drivers
channels:
  - conda-forge
  - nodefaults
dependencies:
  - geckodriver=0.37.1
