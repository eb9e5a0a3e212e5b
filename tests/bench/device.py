"""Checks and times each path that can run on a GPU. scripts/check-gpu starts it.

A run with LibTorch holds every iteration's weights to the float network within 0.0001, and fails
otherwise.
"""

import json
import subprocess
import sys
import tempfile
import time

import numpy as np
import torch
from residual import Residual

import qubic

PROGRAM, DEVICE = sys.argv[1:]
GAME = qubic.Game("connect-four")
SIZES = {
    "iterations": 3,
    "self_play.games": 1024 if DEVICE == "cuda" else 16,
    "self_play.simulations": 8,
    "evaluation.games": 0,
    "evaluation.closing_games": 0,
}


def speeds(run):
    simulations = run["simulations"] / run["self_play_seconds"]
    samples = run["samples"] / run["training_seconds"]
    return f"{simulations:,.0f} simulations and {samples:,.0f} samples a second"


def command(out, keys):
    keys = SIZES | {"training.device": DEVICE, "training.gradient": "libtorch"} | keys
    words = [f"--set={key}={value}" for key, value in keys.items()]
    finished = subprocess.run(
        [PROGRAM, "train", "--game", str(GAME), "--out", out, "--json", *words],
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stderr.strip()
    return speeds(json.loads(finished.stdout))


def gradient(out):
    return command(out, {"network.blocks": 2})


def self_play(out):
    return command(out, {"network.blocks": 2, "self_play.evaluator": "libtorch"})


def wide_network(out):
    keys = {"network.width": 256, "network.blocks": 1, "training.learning_rate": 0.002}
    return command(out, keys | {"self_play.evaluator": "libtorch"})


def line_network_in_pytorch(out):
    module = qubic.torch.load(GAME).to(DEVICE)
    played = qubic.self_play(GAME, module, games=SIZES["self_play.games"], simulations=8, out=out)
    data = qubic.load_positions(out)
    batch = data["planes"][:256], data["legal"][:256]
    logits, chances = qubic.line_network(GAME, rounded=False)(*batch)
    its_logits, its_chances = (each.detach().cpu() for each in module(*batch))
    np.testing.assert_allclose(its_logits.softmax(1), torch.tensor(logits).softmax(1), atol=1e-4)
    np.testing.assert_allclose(its_chances, chances, atol=1e-4)
    return f"{played['simulations'] / played['seconds']:,.0f} simulations a second"


def network_of_ones_own(out):
    network = Residual().to(DEVICE)
    run = qubic.train(GAME, network=network, out=out, settings=SIZES, progress=False)
    restored = qubic.torch.restore(Residual().to(DEVICE), out)
    torch.testing.assert_close(restored.state_dict(), network.state_dict(), rtol=0, atol=0)
    return speeds(run)


torch.backends.cuda.matmul.allow_tf32 = False
failures = 0
for check in gradient, self_play, wide_network, line_network_in_pytorch, network_of_ones_own:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        try:
            outcome = "ok: " + check(f"{folder}/out")
        except Exception as error:  # The other paths may still work.
            outcome, failures = f"FAILED: {error}", failures + 1
    print(f"{check.__name__:<24} {time.monotonic() - start:5.1f} s  {outcome}", flush=True)
sys.exit(1 if failures else 0)
