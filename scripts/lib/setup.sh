# shellcheck shell=bash
# Installs the dependencies and builds. Sourced by the scripts, which set $root to the checkout.
# Everything here talks on stderr.

: "${root:?}"

die() {
  echo "qubic: $*" >&2
  exit 1
}

source "$root/scripts/lib/packages.sh"
source "$root/scripts/lib/page.sh"
source "$root/scripts/lib/python.sh"
source "$root/scripts/lib/tests.sh"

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

# Puts the route's compiler and tools on PATH.
use_tools() {
  if [[ $route == conda ]]; then PATH=$environment/bin:$PATH; fi
}

# install_dependencies [trainer] [tests]: what every command needs, and those parts. A part stays once
# it is there.
# shellcheck disable=SC2120
install_dependencies() {
  local part packages wanted=() files=()
  if [[ $route == debian ]]; then
    for part in base "$@"; do
      read -ra packages -d '' < <(sed -n "s/^$part //p" "$root/scripts/lib/debian-packages.txt") || true
      wanted+=("${packages[@]}")
    done
    install_debian_packages "${wanted[@]}"
    return
  fi
  if [[ " $* " == *" trainer "* || ${QUBIC_TORCH:-} == cuda ]] || grep -qs libtorch= "$environment/.installed.yml"; then
    files+=("$root/scripts/lib/trainer.yml")
  fi
  if [[ " $* " == *" tests "* ]] || grep -qs gtest= "$environment/.installed.yml"; then
    files+=("$root/scripts/lib/tests.yml")
  fi
  install_conda_environment "$root/environment.yml" "$environment" "${files[@]}"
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

# As many as the cores and the memory allow.
build_jobs() {
  awk -v cores="$(nproc)" '/MemAvailable/ { jobs = int($2 / 1500000) + 1; print jobs < cores ? jobs : cores }' /proc/meminfo
}

# compile FOLDER [OPTION...]. A container may allow less memory than the machine shows, and then kills
# a compiler. So a build that fails goes on with one job, at the cost of showing a real error twice.
compile() {
  cmake --build "$@" --parallel "$(build_jobs)" >&2 || cmake --build "$@" --parallel 1 >&2
}

# parts_for FOLDER [CMAKE_OPTION...]: the parts that a build there needs, by these or earlier options.
parts_for() {
  local part
  for part in trainer tests; do
    if [[ $* == *"QUBIC_${part^^}=ON"* ]] || grep -qs "^QUBIC_${part^^}:BOOL=ON" "$1/CMakeCache.txt"; then echo "$part"; fi
  done
}

# build_in FOLDER "TARGET..." [CMAKE_OPTION...]. Callers that start at once take turns.
build_in() (
  folder=$1
  read -ra targets <<<"$2"
  shift 2
  mkdir -p "$root/build"
  exec 9>"$root/build/.lock" </dev/null
  flock 9
  mapfile -t parts < <(parts_for "$folder" "$@")
  install_dependencies "${parts[@]}"
  use_tools
  if [[ ! -f $folder/build.ninja ]] || (($#)); then configure "$folder" "$@"; fi
  compile "$folder" --target "${targets[@]}"
)

# is_up_to_date STAMP FRONT_END: whether no source of that folder or the library is newer.
is_up_to_date() {
  [[ -f $1 && -z ${QUBIC_TORCH:-} && ! $environment/.installed.yml -nt $1 &&
    -z $(cd "$root" && find CMakeLists.txt environment.yml cmake support \
      engine mcts eval migrations train play api "$2" -newer "$1" -print -quit) ]]
}

# build_if_due PROGRAM [CMAKE_OPTION...] is quick when no source has changed since it was last built.
build_if_due() {
  local stamp=$build/.built-$1 started
  if [[ -x $build/bin/$1 ]] && is_up_to_date "$stamp" cli; then return; fi
  started=$(date +%s.%N)
  build_in "$build" "$@"
  touch --date="@$started" "$stamp"
}
