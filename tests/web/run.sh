#!/usr/bin/env bash
# Runs a file of this folder in Node.js, with a browser. QUBIC_PROGRAMS is the folder that has qubic.
set -euo pipefail
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
node=$here/../../.deps/web/bin/node

QUBIC_BROWSER=$(type -P chromium || type -P chromium-browser || type -P google-chrome || true)
if [[ -z $QUBIC_BROWSER || ! -x $node ]]; then
  echo "Skipped: this needs Chromium, and micromamba, mamba or conda to build the page."
  exit 77
fi
QUBIC_BROWSER=$QUBIC_BROWSER exec "$node" "$here/$1"
