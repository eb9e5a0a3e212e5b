# shellcheck shell=bash
# Installs packages from conda-forge or Debian. Sourced by setup.sh.

conda_tool() {
  type -P micromamba || type -P mamba || type -P conda
}

# torch_choice FOLDER: cpu or cuda, for that environment. Once asked for, CUDA stays until it is asked
# away, and Python's environment follows the main one.
torch_choice() {
  local installed=${environment:?}/.installed.yml
  [[ -f $installed ]] || installed=$1/.installed.yml
  if [[ -n ${QUBIC_TORCH:-} ]]; then
    echo "$QUBIC_TORCH"
  elif grep -qs 'libtorch=.*=cuda' "$installed"; then
    echo cuda
  else
    echo cpu
  fi
}

# environment_for FILE FOLDER [MORE_FILES...]: the files, with the LibTorch that is wanted there. CUDA's builds lag
# behind the others, so they choose their own versions of PyTorch and of what goes with it. They need a
# Python for which there is no recent Gymnasium.
environment_for() {
  case $(torch_choice "$2"):$(uname -m) in
    cuda:*) sed -E 's/libtorch=.*/libtorch=*=cuda*/; s/- (pytorch|pybind11|onnx)=.*/- \1/; s/=.*# With CUDA: /=/; /gymnasium/d' "$1" "${@:3}" ;;
    cpu:x86_64) cat "$1" "${@:3}" ;;
    cpu:*) sed s/=cpu_mkl/=cpu_generic/ "$1" "${@:3}" ;;
    *) die "QUBIC_TORCH must be cpu or cuda" ;;
  esac
}

# install_conda_environment FILE FOLDER [MORE_FILES...]. An environment cannot be used from another path,
# so the old one waits aside, and comes back if the new one fails or is interrupted.
install_conda_environment() {
  local folder=$2 aside=$2.previous tool wanted specs output
  if [[ -d $aside && ! -f $folder/.installed.yml ]]; then rm -rf "$folder" && mv "$aside" "$folder"; fi
  wanted=$(environment_for "$@") || exit
  [[ -f $folder/.installed.yml && $(<"$folder/.installed.yml") == "$wanted" ]] && return
  [[ $folder != *[[:space:],:]* ]] ||
    die "conda's compiler cannot work in a path with a space, comma or colon: $folder"$'\n'"Move to a path without."
  tool=$(conda_tool) || die "this needs micromamba, mamba or conda on PATH"
  [[ ! -e $folder || -d $folder/conda-meta ]] || die "$folder exists and is not a conda environment"

  local files=("$1" "${@:3}")
  echo "Installing ${files[*]#"${root:?}"/} from conda-forge into $folder ..." >&2
  mapfile -t specs < <(sed -n '/^dependencies:/,$ s/^ *- \([^ ]*\).*/\1/p' <<<"$wanted")
  rm -rf "$aside"
  if [[ -e $folder ]]; then mv "$folder" "$aside"; fi
  if output=$("$tool" create --yes --prefix "$folder" --override-channels --channel conda-forge "${specs[@]}" 2>&1); then
    echo "$wanted" >"$folder/.installed.yml"
    rm -rf "$aside"
  else
    rm -rf "$folder"
    if [[ -d $aside ]]; then mv "$aside" "$folder"; fi
    die "$(tail -n 40 <<<"$output")"$'\n'"${tool##*/} could not install $1, for the reason above. Nothing was changed."
  fi
}

# has_debian_package PACKAGE LEAST_VERSION
has_debian_package() {
  local version
  version=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p')
  [[ -n $version ]] && dpkg --compare-versions "${version#*:}" ge "$2"
}

# Ubuntu has apt too. But 22.04's compiler is too old, and 24.04 has no LibTorch.
require_recent_packages() {
  local need
  for need in g++:12 cmake:3.25 libtorch-dev:1.13; do
    [[ " $* " != *" ${need%:*} "* ]] || has_debian_package "${need%:*}" "${need#*:}" ||
      die "this needs ${need%:*} ${need#*:} or later, which this system's packages lack.
Install micromamba or Miniforge, put it on PATH, and run this again. It needs no root."
  done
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
  require_recent_packages "$@"
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}
