import json
import runpy
import sys
from pathlib import Path

import torch

import qubic
from conftest import ROOT

torch.set_num_threads(1)


def test_the_comparison_trains_each_network_and_matches_them(monkeypatch):
    quick = ["--game=tic-tac-toe", "--minutes=0.025", "--seeds=1"]
    monkeypatch.setattr(sys, "argv", ["alphazero.py", *quick])
    runpy.run_path(str(ROOT / "examples/alphazero.py"), run_name="__main__")
    index = json.loads(Path("runs/networks/sweep.json").read_text())
    names = [group["settings"]["network.name"] for group in index["groups"]]
    assert (names, len(index["matches"])) == (["resnet", "mlp", "lines"], 3)


def test_the_residual_network_is_short_and_gains_strength():
    script = ROOT / "examples/residual.py"
    assert len(script.read_text().splitlines()) <= 30
    torch.manual_seed(1)
    network = runpy.run_path(str(script))["Residual"]()
    keys = {"self_play": {"games": 128, "simulations": 16}, "evaluation": {"opponents": []}}
    qubic.train("connect-four", network=network, iterations=4, out="run", **keys)
    start = qubic.torch.restore(type(network)(), "run", iteration=0)
    agents = [qubic.search_agent(each, 0, threats=False) for each in (network, start)]
    played = qubic.tournament("connect-four", agents, games=200, openings="random:4")
    assert played["matches"][0]["score_interval"][0] > 0.5
