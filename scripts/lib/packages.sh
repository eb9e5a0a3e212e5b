# shellcheck shell=bash
# Installs packages from conda-forge or Debian. Sourced by setup.sh.

conda_tool() {
  type -P micromamba || type -P mamba || type -P conda
}

# torch_build FOLDER: the LibTorch for that environment. Once asked for, CUDA stays until asked away.
torch_build() {
  local choice=${QUBIC_TORCH:-cpu}
  if [[ -z ${QUBIC_TORCH:-} ]] && grep -qs 'libtorch=.*=cuda' "$1/.installed.yml"; then choice=cuda; fi
  case $choice:$(uname -m) in
    cuda:*) echo cuda ;;
    cpu:x86_64) echo cpu_mkl ;;
    cpu:*) echo cpu_generic ;;
    *) die "QUBIC_TORCH must be cpu or cuda" ;;
  esac
}

# install_conda_environment FILE FOLDER. An environment cannot be used from another path, so the old
# one waits aside, and comes back if the new one fails or is interrupted.
install_conda_environment() {
  local folder=$2 aside=$2.previous tool torch wanted specs output
  if [[ -d $aside && ! -f $folder/.installed.yml ]]; then rm -rf "$folder" && mv "$aside" "$folder"; fi
  torch=$(torch_build "$folder") || exit
  wanted=$(sed "s/=cpu_mkl/=$torch/" "$1")
  [[ -f $folder/.installed.yml && $(<"$folder/.installed.yml") == "$wanted" ]] && return
  [[ $folder != *[[:space:],:]* ]] ||
    die "conda's compiler cannot work in a path with a space, comma or colon: $folder"$'\n'"Move to a path without."
  tool=$(conda_tool) || die "this needs micromamba, mamba or conda on PATH"
  [[ ! -e $folder || -d $folder/conda-meta ]] || die "$folder exists and is not a conda environment"

  echo "Installing ${1#"${root:?}"/} from conda-forge into $folder ..." >&2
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

# Ubuntu has apt too, but 24.04 has no LibTorch and 22.04 too old a one.
require_usable_libtorch() {
  local version
  version=$(LC_ALL=C apt-cache policy libtorch-dev | sed -n 's/^ *Candidate: \([0-9].*\)/\1/p')
  [[ -n $version ]] && dpkg --compare-versions "$version" ge 1.13 && return
  die "this system's packages have LibTorch ${version:-in no version}, and qubic needs 1.13 or later.
Install micromamba or Miniforge, put it on PATH, and run this again. It needs no root."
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
  if [[ " ${missing[*]} " == *" libtorch-dev "* ]]; then require_usable_libtorch; fi
  quietly "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install --yes --no-install-recommends "${missing[@]}"
}
