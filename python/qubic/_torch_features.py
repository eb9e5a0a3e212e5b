"""What the line network is told about a position, as mcts/network/features.cpp computes it.

It is all PyTorch operations, so that a trace or an export depends on the board.
"""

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
    line_kinds: Tensor
    cell_kinds: Tensor
    rule_inputs: Tensor

    def __init__(self, model: _native.Model) -> None:
        super().__init__()
        lines = model.game.lines
        line_kinds, cell_kinds, rule_inputs = model.vocabulary()
        self.line_length = len(lines[0])
        self.has_gravity = model.game.gravity

        neighbourhoods = model.neighbourhoods()
        self.is_open = any(neighbourhoods)

        above = model.cells_above()
        self.cell_count = len(above)
        cells = torch.arange(self.cell_count)
        under = torch.zeros(self.cell_count, self.cell_count, dtype=torch.bool)
        for cell, higher in enumerate(above):
            while higher >= 0:
                under[cell, higher], higher = True, above[higher]
        self.stack_height = model.stack_height()
        near = torch.zeros(self.cell_count, self.cell_count)
        for cell, neighbours in enumerate(neighbourhoods):
            near[cell, neighbours] = 1
        for name, table in {
            "cells_of_line": (torch.tensor(lines)[:, :, None] == cells).any(1).float(),
            "cell_above": (torch.tensor(above)[:, None] == cells).float(),
            "cells_under": under.float(),
            "cells_near": near,
            "line_kinds": torch.tensor(line_kinds).flatten(),
            "cell_kinds": torch.tensor(cell_kinds, dtype=torch.long),
            "rule_inputs": torch.tensor([rule_inputs]),
        }.items():
            self.register_buffer(name, table, persistent=False)

    def forward(self, planes: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        # Counts are at most 256, which even bfloat16 holds exactly.
        marks = planes.flatten(2).type_as(self.cells_of_line)
        counts = (marks @ self.cells_of_line.T).long()
        own, opposing = counts[:, 0], counts[:, 1]
        live = (own * opposing == 0) & (own + opposing < self.line_length)
        line_kinds = self.line_kinds[(2 * (own + opposing) + (opposing > 0).long()) * live.long()]

        empty = 1 - marks.sum(1)
        left = empty.sum(1, keepdim=True)
        parity = left.long() % 2
        cell_kinds = torch.zeros_like(empty).long()
        if self.has_gravity:
            levels, heights = self.cells_under.sum(0).long(), (empty @ self.cells_under).long()
            cell_kinds = self.cell_kinds[2 * (levels * self.stack_height + heights) + parity]
        listed = empty > 0
        if self.is_open:
            is_empty_line = own + opposing == 0
            cell_kinds = self.cell_kinds[(is_empty_line.type_as(marks) @ self.cells_of_line).long()]
            live = live & ~is_empty_line
            near = listed & (marks.sum(1) @ self.cells_near > 0)
            listed = near | (listed & ~near.any(1, keepdim=True))
        rules = self.rule_inputs.expand(left.shape[0], -1)
        board = torch.cat([left / self.cell_count, parity.type_as(left), rules], 1)
        return line_kinds.masked_fill(~live, -1), cell_kinds.masked_fill(~listed, -1), board
