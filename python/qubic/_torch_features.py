"""What the line network is told about a position, as mcts/network/features.cpp computes it.

It is all PyTorch operations, so that a trace or an export depends on the board.
"""

import math

import torch
from torch import Tensor, nn

from qubic import _native


class Features(nn.Module):
    """From planes to each line's kind, each cell's kind and the board's inputs.

    Dead lines and occupied cells are of kind -1, as are an open board's empty lines and far cells.
    """

    cells_of_line: Tensor
    cell_above: Tensor
    cells_under: Tensor
    cells_near: Tensor

    def __init__(self, model: _native.Model) -> None:
        super().__init__()
        weights, lines = model.weights(), model.game.lines
        self.line_length = len(lines[0])
        self.first_opposing_kind = len(weights["line_embedding"]) // 2
        self.kinds_per_level = math.isqrt(len(weights["cell_embedding"]))

        neighbourhoods = model.neighbourhoods()
        self.is_open = any(neighbourhoods)

        above = model.cells_above()
        self.cell_count = len(above)
        cells = torch.arange(self.cell_count)
        under = torch.zeros(self.cell_count, self.cell_count, dtype=torch.bool)
        for cell, higher in enumerate(above):
            while higher >= 0:
                under[cell, higher], higher = True, above[higher]
        near = torch.zeros(self.cell_count, self.cell_count)
        for cell, neighbours in enumerate(neighbourhoods):
            near[cell, neighbours] = 1
        for name, table in {
            "cells_of_line": (torch.tensor(lines)[:, :, None] == cells).any(1).float(),
            "cell_above": (torch.tensor(above)[:, None] == cells).float(),
            "cells_under": under.float(),
            "cells_near": near,
        }.items():
            self.register_buffer(name, table, persistent=False)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        # Counts are at most 256, which even bfloat16 holds exactly.
        marks = planes.flatten(2).type_as(self.cells_of_line)
        counts = (marks @ self.cells_of_line.T).long()
        own, opposing = counts[:, 0], counts[:, 1]
        live = (own * opposing == 0) & (own + opposing < self.line_length)
        line_kinds = own + opposing + (opposing > 0).long() * self.first_opposing_kind

        empty = 1 - marks.sum(1)
        levels, heights = self.cells_under.sum(0).long(), (empty @ self.cells_under).long()
        cell_kinds = levels * self.kinds_per_level + heights
        listed = empty > 0
        if self.is_open:
            is_empty_line = own + opposing == 0
            cell_kinds = (is_empty_line.type_as(marks) @ self.cells_of_line).long()
            live = live & ~is_empty_line
            near = listed & (marks.sum(1) @ self.cells_near > 0)
            listed = near | (listed & ~near.any(1, keepdim=True))
        left = empty.sum(1)
        board = torch.stack([left / self.cell_count, (left.long() % 2).type_as(left)], 1)
        return line_kinds.masked_fill(~live, -1), cell_kinds.masked_fill(~listed, -1), board
