import runpy
import sys
from pathlib import Path

import pytest
import torch

from conftest import ROOT

torch.set_num_threads(1)


@pytest.fixture
def run_example(monkeypatch):
    def run(*words):
        quick = ["--game=tic-tac-toe", "--minutes=0.001", "--games=2"]
        monkeypatch.setattr(sys, "argv", ["alphazero.py", *quick, *words])
        runpy.run_path(str(ROOT / "examples/alphazero.py"), run_name="__main__")

    return run


@pytest.mark.parametrize("network", ["resnet", "mlp", "lines"])
def test_the_example_trains_and_ends_with_a_tournament(network, run_example, capsys):
    run_example(f"--network={network}")
    printed = capsys.readouterr().out
    assert "iteration 1" in printed
    assert "against model" in printed


def test_the_example_keeps_an_earlier_network(run_example):
    earlier = Path("runs/example-tic-tac-toe-mlp-1/network.pt")
    earlier.parent.mkdir(parents=True)
    earlier.write_bytes(b"mine")
    run_example("--network=mlp")
    assert earlier.read_bytes() == b"mine"
    assert Path("runs/example-tic-tac-toe-mlp-1-2/network.pt").exists()
    with pytest.raises(SystemExit):
        run_example("--network=mlp", f"--out={earlier.parent}")
    assert earlier.read_bytes() == b"mine"
