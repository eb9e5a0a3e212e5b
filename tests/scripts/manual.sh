#!/usr/bin/env bash
# Runs the commands of a page of the manual in a new folder, with the program that is built already.
# Usage: manual.sh QUBIC PAGE
set -euo pipefail
if [[ ! -f $(dirname "$1")/../share/qubic/web/page.html ]]; then
  echo "Skipped: this needs micromamba, mamba or conda to build the web page."
  exit 77
fi

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
mkdir scripts
ln -s "$1" scripts/qubic
ln -s "$(type -P true)" scripts/test # It is what runs this.
export XDG_DATA_HOME=$folder

fence='```'
sed -n "/^${fence}sh\$/,/^$fence\$/ {/^$fence/!p}" "$2" >commands.sh
grep -q '^scripts/qubic ' commands.sh
printf 'x\nq\n' | bash -eux commands.sh
