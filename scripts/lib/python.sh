# shellcheck shell=bash
# Builds the Python package. Sourced by setup.sh.

# On the conda route Python has an environment of its own, which the first command does without.
python_tools=${root:?}/.deps/python

python_program() {
  if [[ ${route:?} == conda ]]; then echo "$python_tools/bin/python"; else echo /usr/bin/python3; fi
}

install_python() {
  if [[ $route == conda ]]; then
    install_conda_environment "$root/python/environment.yml" "$python_tools"
  else
    install_debian_packages python3-{dev,numpy,pybind11,pytest,torch}
  fi
}

# build_with_python "TARGET..." [CMAKE_OPTION...]
build_with_python() {
  mkdir -p "$root/build"
  (flock 9 && install_python) 9>"$root/build/.lock" </dev/null
  # CMake would remember the version of a Python that has since been replaced.
  build_in "${build:?}" "$@" -U"_Python*" -DQUBIC_PYTHON=ON "-DPython_EXECUTABLE=$(python_program)"
}

build_python_if_due() {
  local stamp=$build/python/.built started
  if [[ -x $(python_program) ]] && is_up_to_date "$stamp" python; then return; fi
  started=$(date +%s.%N)
  build_with_python python
  touch --date="@$started" "$stamp"
}
