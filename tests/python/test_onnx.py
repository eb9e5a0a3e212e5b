from pathlib import Path

import numpy as np
import pytest
import torch

import qubic
from conftest import ROOT, uniform
from networks import small

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")


@pytest.mark.parametrize("name", ["tic-tac-toe", "score-four", "gomoku"])
def test_onnxruntime_agrees_with_the_module_at_any_batch_size(name):
    game = qubic.Game(name)
    module = small().eval() if name == "tic-tac-toe" else qubic.torch.load(game)
    qubic.torch.export_onnx(module, "model.onnx", game if name == "tic-tac-toe" else None)
    assert str(ROOT).encode() not in Path("model.onnx").read_bytes()
    session = onnxruntime.InferenceSession("model.onnx")
    qubic.self_play(game, uniform, games=12, simulations=2, threats=False, seed=1, out="shard.h5")
    data = qubic.load_positions("shard.h5")
    for rows in 1, 2, 7, 40:
        batch = {key: data[key][:rows] for key in ("planes", "legal")}
        logits, chances = session.run(["logits", "chances"], batch)
        with torch.no_grad():
            wanted = module(*map(torch.from_numpy, batch.values()))
        legal = batch["legal"]
        np.testing.assert_allclose(logits[legal], wanted[0].numpy()[legal], atol=1e-4, rtol=0)
        np.testing.assert_allclose(chances, wanted[1], atol=1e-4, rtol=0)


def test_an_export_replaces_only_an_earlier_export():
    for _ in range(2):
        qubic.torch.export_onnx(small(), "model.onnx", "tic-tac-toe")
    theirs = onnx.load("model.onnx")
    theirs.producer_name = "pytorch"
    onnx.save(theirs, "theirs.onnx")
    with pytest.raises(qubic.InputError, match="not an ONNX model from qubic"):
        qubic.torch.export_onnx(small(), "theirs.onnx", "tic-tac-toe")
    Path("notes.onnx").write_text("mine")
    with pytest.raises(qubic.InputError, match="not an ONNX model"):
        qubic.torch.export_onnx(small(), "notes.onnx", "tic-tac-toe")
    assert Path("notes.onnx").read_text() == "mine"
