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
export QUBIC_BROWSER
[[ $1 == other_browsers.test.ts ]] || exec "$node" "$here/$1"

if ! type -P firefox-esr WebKitWebDriver xvfb-run >/dev/null; then
  echo "Skipped: this needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth."
  exit 77
fi
# WebKitGTK has no headless mode.
PATH=$here/../../.deps/drivers/bin:$PATH exec xvfb-run --auto-servernum "$node" "$here/$1"
