# shellcheck shell=bash
# Builds the web page. Sourced by setup.sh.

# Emscripten and Node.js have an environment of their own, on either route.
web_tools=${root:?}/.deps/web

can_build_page() {
  [[ -d $web_tools ]] || conda_tool >/dev/null
}

use_web_tools() {
  can_build_page || die "the web page is built with Emscripten from conda-forge.
Install micromamba or Miniforge, put it on PATH, and run this again. It needs no root."
  install_conda_environment "$root/web/environment.yml" "$web_tools"
  PATH=$web_tools/bin:$PATH
}

# install_node_packages FOLDER, of the checkout.
install_node_packages() {
  [[ $root/$1/node_modules/.package-lock.json -nt $root/$1/package-lock.json ]] ||
    quietly npm ci --prefix "$root/$1"
}

# build_page [CMAKE_OPTION...] makes build/web/page.html.
# shellcheck disable=SC2120
build_page() (
  folder=$root/build/web
  mkdir -p "$folder"
  exec 9>"$folder/.lock" </dev/null
  flock 9
  use_web_tools
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS # They are meant for this machine's compiler.
  if [[ ! -f $folder/build.ninja ]] || (($#)); then
    quietly emcmake cmake -S "$root" -B "$folder" -G Ninja "-DCMAKE_PREFIX_PATH=$web_tools" "$@"
  fi
  compile "$folder"
)

build_page_for_tests() (
  build_page
  use_web_tools
  install_node_packages tests/web
  install_conda_environment "$root/tests/web/environment.yml" "$root/.deps/drivers"
)
