# shellcheck shell=bash
# Installs the dependencies and builds. Sourced by the scripts, which set $root to the checkout.
# Everything here talks on stderr.

: "${root:?}"

die() {
  echo "qubic: $*" >&2
  exit 1
}

conda_tool() {
  type -P micromamba || type -P mamba || type -P conda
}

# conda-forge needs no root, so it comes first. QUBIC_SETUP=conda or debian decides instead.
choose_route() {
  if [[ -n ${QUBIC_SETUP:-} ]]; then
    [[ $QUBIC_SETUP == conda || $QUBIC_SETUP == debian ]] || die "QUBIC_SETUP must be conda or debian"
    echo "$QUBIC_SETUP"
  elif [[ -d $root/.deps/env ]] || conda_tool >/dev/null; then
    echo conda
  elif type -P apt-get >/dev/null; then
    echo debian
  else
    die "cannot install the dependencies. Put micromamba, mamba or conda on PATH, or use Debian 12 or later"
  fi
}

route=$(choose_route)
environment=${QUBIC_ENVIRONMENT:-$root/.deps/env}
build=$root/build/$route

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || die "$output"$'\n'"this failed: $*"
}

# install_conda_environment FILE FOLDER
install_conda_environment() {
  local tool
  cmp -s "$1" "$2/.installed.yml" && return
  tool=$(conda_tool) || die "this needs micromamba, mamba or conda on PATH"
  echo "Installing ${1#"$root"/} from conda-forge into $2 ..." >&2
  [[ ! -e $2 || -d $2/conda-meta ]] || die "$2 exists and is not a conda environment"
  rm -rf "$2"
  if [[ $tool == *micromamba ]]; then
    quietly "$tool" create --yes --quiet --prefix "$2" --file "$1"
  else
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true quietly "$tool" env create --quiet --prefix "$2" --file "$1"
  fi
  cp "$1" "$2/.installed.yml"
}

# install_debian_packages PACKAGE...
install_debian_packages() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if ((EUID != 0)); then
    type -P sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  echo "Installing Debian packages: ${missing[*]} ..." >&2
  quietly "${as_root[@]}" apt-get update
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}

# Puts the route's compiler and tools on PATH.
use_tools() {
  if [[ $route == conda ]]; then PATH=$environment/bin:$PATH; fi
}

install_dependencies() {
  local packages
  if [[ $route == conda ]]; then
    install_conda_environment "$root/environment.yml" "$environment"
  else
    mapfile -t packages <"$root/scripts/lib/debian-packages.txt"
    install_debian_packages "${packages[@]}"
  fi
}

# Clang and the linters have an environment of their own, which users never need.
clang=$root/.deps/lint
install_clang() {
  install_conda_environment "$root/.ci/lint-environment.yml" "$clang"
}

# Points Clang at the conda route's libraries, and at GCC's standard library.
clang_flags() {
  echo "-isystem$environment/include" "--gcc-toolchain=$environment" \
    "--target=$("$environment/bin/g++" -dumpmachine)" "--sysroot=$("$environment/bin/g++" -print-sysroot)"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
  local folder=$1 options=()
  shift
  if [[ $route == conda ]]; then
    options=("-DCMAKE_PREFIX_PATH=$environment" "-DCMAKE_IGNORE_PREFIX_PATH=/usr;/usr/local;/"
      "-DCMAKE_INSTALL_RPATH=$environment/lib"
      "-DCMAKE_C_COMPILER=$environment/bin/gcc" "-DCMAKE_CXX_COMPILER=$environment/bin/g++")
  fi
  quietly cmake -S "$root" -B "$folder" -G Ninja "${options[@]}" "$@"
}

# A compiler process can take 1.5 GB.
build_jobs() {
  local by_memory cores
  by_memory=$(awk '/MemAvailable/ { print int($2 / 1500000) + 1 }' /proc/meminfo)
  cores=$(nproc)
  echo $((by_memory < cores ? by_memory : cores))
}

# build_in FOLDER "TARGET..." [CMAKE_OPTION...]. Callers that start at once take turns.
build_in() (
  folder=$1
  read -ra targets <<<"$2"
  shift 2
  mkdir -p "$root/build"
  exec 9>"$root/build/.lock" </dev/null
  flock 9
  install_dependencies
  use_tools
  if [[ ! -f $folder/build.ninja ]] || (($#)); then configure "$folder" "$@"; fi
  cmake --build "$folder" --parallel "$(build_jobs)" --target "${targets[@]}" >&2
)

# build_if_due TARGET... is quick when no source has changed since these were last built.
build_if_due() {
  local stamp=$build/.built-${*: -1} started
  if [[ -x $build/bin/${*: -1} && -f $stamp && -z $(cd "$root" &&
    find CMakeLists.txt environment.yml cmake support engine mcts eval train play cli -newer "$stamp" -print -quit) ]]; then
    return
  fi
  started=$(date +%s.%N)
  build_in "$build" "$*"
  touch --date="@$started" "$stamp"
}
