import copy
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import qubic
from conftest import ROOT, command, uniform

torch.set_num_threads(1)


def positions_of(game):
    qubic.self_play(game, uniform, games=6, simulations=4, threats=False, out="shard.h5")
    return qubic.load_positions("shard.h5")


@pytest.mark.parametrize(
    "model",
    [
        "models/qubic.h5",
        "models/connect-four.h5",
        "models/tic-tac-pro.h5",
        "tests/data/formats/run-1",
        None,
    ],
)
def test_the_module_computes_what_the_search_does_and_saves_the_same_weights(model):
    module = qubic.torch.load(ROOT / model) if model else qubic.torch.untrained("tic-tac-toe:wild")
    qubic.torch.save(copy.deepcopy(module), "saved.h5")
    data = positions_of(module.game)
    batch = data["planes"], data["legal"]
    (logits, chances), (native_logits, native_chances) = (
        module(*batch),
        qubic.line_network("saved.h5")(*batch),
    )
    np.testing.assert_allclose(chances.detach(), native_chances, atol=1e-4)
    np.testing.assert_allclose(
        logits.detach().softmax(1), torch.tensor(native_logits).softmax(1), atol=1e-4
    )
    if model:
        assert command("inspect", "saved.h5")["hash"] == command("inspect", ROOT / model)["hash"]


def test_what_pytorch_learns_is_what_the_saved_model_plays():
    module = qubic.torch.untrained("tic-tac-toe")
    empty = module.game.position()
    optimiser = torch.optim.Adam(module.parameters(), 0.02)
    for _ in range(40):
        optimiser.zero_grad()
        (-module(*empty.arrays())[0].log_softmax(1)[0, empty.move_index("12")]).backward()
        optimiser.step()
    qubic.torch.save(module, "edges.h5")
    for agent in "model:file=edges.h5,sims=0", qubic.search_agent(module, 0):
        assert qubic.choose_move(empty, agent) in ["12", "21", "23", "32"]


def test_diverged_weights_are_not_saved():
    module = qubic.torch.untrained("cube3")
    next(module.parameters()).data.fill_(torch.nan)
    with pytest.raises(ValueError, match="NaN"):
        qubic.torch.save(module, "model.h5")
    assert not Path("model.h5").exists()


@pytest.mark.parametrize("network", ["resnet", "mlp", "lines"])
def test_the_example_trains_and_ends_with_a_tournament(network, monkeypatch, capsys):
    words = ["--game=tic-tac-toe", f"--network={network}", "--minutes=0.001", "--games=2"]
    monkeypatch.setattr(sys, "argv", ["alphazero.py", *words])
    runpy.run_path(ROOT / "examples/alphazero.py", run_name="__main__")
    printed = capsys.readouterr().out
    assert "iteration 1" in printed
    assert "against model" in printed
