"""The line network as a PyTorch module. docs/architecture.md has its equations."""

import os

import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn

from qubic import _native
from qubic._context import FilePath, as_game, whole
from qubic._learning import load_model

ILLEGAL_LOGIT = -1e9  # Finite, so that a policy's zero times it is still zero.


class LineNetwork(nn.Module):
    """Takes (planes, legal), as arrays or tensors, and gives (logits, chances) as tensors."""

    cells_of_line: Tensor
    cell_above: Tensor

    def __init__(self, model: _native.Model) -> None:
        super().__init__()
        self.model = model
        self.game = model.game
        weights = model.weights()
        self.blocks = sum(name.endswith(".cell_bias") for name in weights)
        self.weights = nn.ParameterDict(
            {_key(name): nn.Parameter(torch.from_numpy(values)) for name, values in weights.items()}
        )
        above = torch.tensor(model.cells_above())
        cells = torch.arange(len(above))
        members = (torch.tensor(self.game.lines)[:, :, None] == cells).any(1)
        self.register_buffer("cells_of_line", members.float(), persistent=False)
        self.register_buffer("cell_above", (above[:, None] == cells).float(), persistent=False)

    def forward(
        self, planes: ArrayLike | Tensor, legal: ArrayLike | Tensor
    ) -> tuple[Tensor, Tensor]:
        weights, device = self.weights, self.cells_of_line.device
        features = self.model.features(torch.as_tensor(planes).detach().float().cpu().numpy())
        line_kinds, cell_kinds, board = (torch.from_numpy(part).to(device) for part in features)
        empty = (cell_kinds >= 0)[:, :, None]

        lines = _rows(weights["line_embedding"], line_kinds)
        shared = board.to(lines.dtype) @ weights["board_embedding"]
        cells = _rows(weights["cell_embedding"], cell_kinds) + shared[:, None]
        cells = (cells + self.cells_of_line.T @ lines) * empty
        for block in range(self.blocks):
            lines = self._update_lines(f"block{block}_", lines, cells, line_kinds)
            cells = self._update_cells(f"block{block}_", lines, cells, empty)

        by_mark = weights["policy"] @ cells.mT
        padding = self.game.move_count // by_mark.shape[1] - by_mark.shape[2]
        logits = nn.functional.pad(by_mark, (0, padding)).flatten(1)
        hidden = (
            _mean(cells, empty) @ weights["mean_to_hidden"]
            + cells.amax(1) @ weights["max_to_hidden"]
            + weights["hidden_bias"]
        ).relu()
        chances = (hidden @ weights["value"].T + weights["value_bias"]).softmax(1)
        is_legal = torch.as_tensor(legal, device=device).bool()
        return logits.masked_fill(~is_legal, ILLEGAL_LOGIT), chances

    def _update_lines(self, block: str, lines: Tensor, cells: Tensor, kinds: Tensor) -> Tensor:
        heard: Tensor = self.cells_of_line @ cells @ self.weights[block + "cells_to_line"]
        bias = self.weights[block + "line_bias"]
        if block + "line_gate" in self.weights:
            heard = heard * _rows(self.weights[block + "line_gate"], kinds) + _rows(bias, kinds)
        else:
            heard = heard + bias
        return (lines + heard).relu() * (kinds >= 0)[:, :, None]

    def _update_cells(self, block: str, lines: Tensor, cells: Tensor, empty: Tensor) -> Tensor:
        weights = self.weights
        shared = (
            _mean(cells, empty) @ weights[block + "mean_to_cell"] + weights[block + "cell_bias"]
        )
        heard: Tensor = (
            self.cells_of_line.T @ lines @ weights[block + "lines_to_cell"] + shared[:, None]
        )
        if self.game.gravity:
            heard = heard + self.cell_above @ cells @ weights[block + "above_to_cell"]
            heard = heard + self.cell_above.T @ cells @ weights[block + "below_to_cell"]
        return (cells + heard).relu() * empty


def load(path: FilePath | _native.Game) -> LineNetwork:
    """The network of a model file, a run, or a game's shipped model."""
    return LineNetwork(load_model(path))


def untrained(
    game: _native.Game | str, *, width: int = 16, blocks: int = 3, seed: int = 1
) -> LineNetwork:
    """A new line network, with random weights."""
    return LineNetwork(
        _native.Model.untrained(as_game(game), width, blocks, whole("seed", seed, 0))
    )


def save(network: LineNetwork, path: FilePath) -> None:
    """Writes a model file, which `model:file=PATH` plays."""
    if not isinstance(network, LineNetwork):
        raise TypeError(f"only a LineNetwork has a model file, not a {type(network).__name__}")
    weights = {
        name: network.weights[_key(name)].detach().float().cpu().numpy()
        for name in network.model.weights()
    }
    network.model.save_with(weights, os.fspath(path))


def _key(name: str) -> str:
    return name.replace(".", "_")


def _rows(table: Tensor, kinds: Tensor) -> Tensor:
    """The table's row for each kind, and zeros for kind -1."""
    return nn.functional.embedding(kinds + 1, nn.functional.pad(table, (0, 0, 1, 0)))


def _mean(cells: Tensor, empty: Tensor) -> Tensor:
    return cells.sum(1) / empty.sum(1)
