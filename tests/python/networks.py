"""A small network of a user's own. As a script, it trains that into the directory that is named."""

import sys

import torch
from torch import nn

import qubic

QUICK = {
    "iterations": 3,
    "self_play": {"games": 24, "simulations": 4},
    "training": {"batch_size": 32},
    "evaluation": {"games": 2, "simulations": 2, "closing_games": 2, "closing_simulations": 2},
}


class Small(nn.Module):
    """For tic-tac-toe. It has buffers and dropout, which a run must repeat too."""

    def __init__(self, width=16):
        super().__init__()
        self.body = nn.Sequential(
            nn.Flatten(),
            nn.Linear(18, width),
            nn.BatchNorm1d(width),
            nn.ReLU(),
            nn.Dropout(0.1),
            nn.Linear(width, 12),
        )

    def forward(self, planes, legal):
        outputs = self.body(planes)
        return outputs[:, :9], outputs[:, 9:].softmax(1)


def small(width=16):
    torch.manual_seed(1)
    return Small(width)


def train(network, out="run", **keys):
    return qubic.train("tic-tac-toe", network=network, out=out, **QUICK | keys)


if __name__ == "__main__":
    torch.set_num_threads(1)
    train(small(), sys.argv[1], iterations=40, progress=False)
