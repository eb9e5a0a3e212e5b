"""A module as an ONNX file."""

import copy
import os

import torch
from torch import nn

from qubic import _native
from qubic._context import FilePath, as_game
from qubic._native import Game, InputError
from qubic._tensors import uncompiled


def export_onnx(network: nn.Module, path: FilePath, game: Game | str | None = None) -> None:
    """Writes one file, from the inputs `planes` and `legal` to `logits` and `chances`.

    It takes batches of any size. A network of your own needs its `game`. The export needs the
    packages onnx and onnxscript.
    """
    game = game or getattr(network, "game", None)
    if game is None:
        raise InputError("name the network's game, as in export_onnx(network, path, game)")
    # A batch of one would be taken for a fixed size.
    example = tuple(
        torch.from_numpy(array.repeat(2, axis=0)) for array in as_game(game).position().arrays()
    )
    exported = copy.deepcopy(uncompiled(network)).cpu().float().eval()
    exported(*example)  # A wrong game fails here in one line, and in the exporter in forty.
    batch = torch.export.Dim("batch")
    program = torch.onnx.export(
        exported,
        example,
        input_names=["planes", "legal"],
        output_names=["logits", "chances"],
        dynamic_shapes=({0: batch}, {0: torch.export.Dim.DYNAMIC}),
        dynamo=True,
        verbose=False,
    )
    assert program is not None
    model = program.model_proto
    model.producer_name, model.producer_version = "qubic", _native.version
    # The exporter notes the source line of each operation, with the paths of this machine.
    for node in model.graph.node:
        del node.metadata_props[:]
        node.doc_string = ""
    _native.publish_onnx(os.fspath(path), model.SerializeToString())
