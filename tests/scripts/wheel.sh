#!/usr/bin/env bash
# Builds the wheel, and uses it in a Python that has only numpy, with the checkout out of sight.
set -euo pipefail
root=$(dirname "$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")")
QUBIC_SETUP=conda source "$root/scripts/lib/setup.sh"

wheel=$("$root/scripts/wheel" 3.12)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
quietly "$(conda_tool)" create --yes --prefix "$work/python" --override-channels --channel conda-forge python=3.12 numpy
quietly python/bin/python -m venv --system-site-packages venv
quietly venv/bin/pip install --no-index "${wheel#*pip install }"

cat >use.sh <<'END'
mount -t tmpfs none "$1"
python -c '
import qubic
trained = qubic.train("qubic-quick")
played = qubic.tournament("qubic", ["model:sims=50,file=" + trained["model"], "random"], games=10)
assert played["matches"][0]["score"] == 1, played'
qubic tournament --game connect-four --agent model:sims=50 --agent threat --games 2
qubic web --out play.html
END
env -i "PATH=$work/venv/bin:/usr/sbin:/usr/bin:/bin" unshare --mount --map-root-user sh -e use.sh "$root"
