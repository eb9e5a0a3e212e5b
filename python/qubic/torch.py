"""The line network as a PyTorch module, and what any module needs of qubic.

docs/architecture.md has the line network's equations.
"""

import os
from typing import Any, TypeVar, cast

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from qubic import _native
from qubic._arrays import as_floats
from qubic._context import FilePath, as_game, whole
from qubic._learner import losses
from qubic._learning import load_model
from qubic._onnx import export_onnx
from qubic._tensors import load_weights, unpack
from qubic._torch_features import Features

__all__ = ["LineNetwork", "export_onnx", "load", "losses", "masked", "restore", "save", "untrained"]

Module = TypeVar("Module", bound=nn.Module)
MASK_DEPTH = 1e4  # Half precision ends at 65,504, and a log_softmax needs room too.


class LineNetwork(nn.Module):
    """Takes (planes, legal), as arrays or tensors, and gives (logits, chances) as tensors."""

    def __init__(self, model: _native.Model) -> None:
        super().__init__()
        self.model = model
        self.game = model.game
        weights = model.weights()
        self.blocks = sum(name.endswith(".cell_bias") for name in weights)
        self.weights = nn.ParameterDict(
            {_key(name): nn.Parameter(torch.from_numpy(values)) for name, values in weights.items()}
        )
        self.features = Features(model)
        self.head_start = model.head_start()
        self.marks = model.marks_to_choose_from()
        self.padding = self.game.move_count // self.marks - self.features.cell_count

    def forward(
        self, planes: ArrayLike | Tensor, legal: ArrayLike | Tensor
    ) -> tuple[Tensor, Tensor]:
        weights, cells_of_line = self.weights, self.features.cells_of_line
        # A check would have to fetch the batch from any other device.
        if not _is_recording() and cells_of_line.device.type == "cpu":
            self._check(planes, legal)
        line_kinds, cell_kinds, board = self.features(_tensor(planes, cells_of_line))
        listed = (cell_kinds >= 0)[:, :, None]

        lines = _rows(weights["line_embedding"], line_kinds)
        shared = board.to(lines.dtype) @ weights["board_embedding"]
        cells = _rows(weights["cell_embedding"], cell_kinds) + shared[:, None]
        cells = (cells + cells_of_line.T @ lines) * listed
        for block in range(self.blocks):
            lines = self._update_lines(f"block{block}_", lines, cells, line_kinds)
            cells = self._update_cells(f"block{block}_", lines, cells, listed)

        by_mark = weights["policy"][: self.marks] @ cells.transpose(1, 2)
        by_mark = by_mark + listed.transpose(1, 2).type_as(by_mark) * self.head_start
        logits = nn.functional.pad(by_mark, (0, self.padding)).flatten(1)
        hidden = (
            _mean(cells, listed) @ weights["mean_to_hidden"]
            + cells.amax(1) @ weights["max_to_hidden"]
            + weights["hidden_bias"]
        ).relu()
        chances = (hidden @ weights["value"].T + weights["value_bias"]).softmax(1)
        return masked(logits, legal), chances

    def _check(self, planes: ArrayLike | Tensor, legal: ArrayLike | Tensor) -> None:
        playable = self.model.legal_moves(as_floats("planes", planes))
        allowed = as_floats("legal", legal) != 0
        if allowed.shape[-1:] != playable.shape[-1:]:
            raise _native.InputError(
                f"expected legal of shape {playable.shape}, but got {allowed.shape}"
            )
        if not (allowed & playable).any(-1).all():
            raise _native.InputError(
                "expected legal to be True where a move may be played, but a row allows none"
            )

    def _update_lines(self, block: str, lines: Tensor, cells: Tensor, kinds: Tensor) -> Tensor:
        heard: Tensor = self.features.cells_of_line @ cells @ self.weights[block + "cells_to_line"]
        bias = self.weights[block + "line_bias"]
        if block + "line_gate" in self.weights:
            heard = heard * _rows(self.weights[block + "line_gate"], kinds) + _rows(bias, kinds)
        else:
            heard = heard + bias
        return (lines + heard).relu() * (kinds >= 0)[:, :, None]

    def _update_cells(self, block: str, lines: Tensor, cells: Tensor, listed: Tensor) -> Tensor:
        weights, tables = self.weights, self.features
        shared = (
            _mean(cells, listed) @ weights[block + "mean_to_cell"] + weights[block + "cell_bias"]
        )
        heard: Tensor = (
            tables.cells_of_line.T @ lines @ weights[block + "lines_to_cell"] + shared[:, None]
        )
        if tables.has_gravity:
            heard = heard + tables.cell_above @ cells @ weights[block + "above_to_cell"]
            heard = heard + tables.cell_above.T @ cells @ weights[block + "below_to_cell"]
        return (cells + heard).relu() * listed


def masked(logits: Tensor, legal: ArrayLike | Tensor) -> Tensor:
    """Puts the logits of illegal moves far below the rest, at any precision.

    They stay finite, so that a policy's zero times them is still zero.
    """
    lowest = logits.detach().amin(-1, keepdim=True).clamp(max=0)
    return torch.where(_tensor(legal, logits) != 0, logits, 2 * lowest - MASK_DEPTH)


def load(path: FilePath | _native.Game) -> LineNetwork:
    """The network of a model file, a run, or a game's shipped model."""
    return LineNetwork(load_model(path))


def restore(network: Module, run: FilePath, *, iteration: int | None = None) -> Module:
    """Gives the network a run's latest weights, or those of an iteration, and returns it.

    Only tensors are read, so no code from the run is ever executed.
    """
    if not isinstance(network, nn.Module):
        raise TypeError(f"expected a module, such as Net(), but got {network!r:.60}")
    number = None if iteration is None else whole("iteration", iteration, 0, 10**6)
    stored = _native.stored_weights(os.fspath(run), number)
    weights = unpack(stored) if isinstance(stored, tuple) else LineNetwork(stored).state_dict()
    load_weights(network, weights)
    return network


def untrained(
    game: _native.Game | str, *, width: int = 16, blocks: int = 3, seed: int | None = None
) -> LineNetwork:
    """A new line network, with random weights. Without a `seed`, PyTorch's generator gives one."""
    if seed is None:
        seed = int(torch.randint(2**62, (), device="cpu"))
    shape = whole("width", width, 1, 2**30), whole("blocks", blocks, 1, 2**30)
    return LineNetwork(_native.Model.untrained(as_game(game), *shape, whole("seed", seed, 0)))


def save(network: LineNetwork, path: FilePath) -> None:
    """Writes a model file, which `model:file=PATH` plays."""
    if not isinstance(network, LineNetwork):
        raise TypeError(f"only a LineNetwork has a model file, not a {type(network).__name__}")
    weights = {
        name: as_floats(name, network.weights[_key(name)]) for name in network.model.weights()
    }
    network.model.save_with(weights, os.fspath(path))


def _key(name: str) -> str:
    return name.replace(".", "_")


def _is_recording() -> bool:
    """Whether a trace, an export or the compiler is following, which cannot follow numpy."""
    is_compiling = getattr(getattr(torch, "compiler", None), "is_compiling", None)  # Since 2.3.
    is_tracing = cast(Any, torch.jit).is_tracing  # It has no annotations.
    return bool(is_tracing() or (is_compiling and is_compiling()))


def _tensor(values: ArrayLike | Tensor, beside: Tensor) -> Tensor:
    if not isinstance(values, Tensor):
        # A copy, since PyTorch takes neither a flipped view nor a read-only one.
        values = torch.from_numpy(np.array(as_floats("the batch", values)))
    return values.type_as(beside)


def _rows(table: Tensor, kinds: Tensor) -> Tensor:
    """The table's row for each kind, and zeros for kind -1."""
    return nn.functional.embedding(kinds + 1, nn.functional.pad(table, (0, 0, 1, 0)))


def _mean(cells: Tensor, listed: Tensor) -> Tensor:
    return cells.sum(1) / listed.sum(1)
