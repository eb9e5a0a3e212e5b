"""Compares a residual network, an MLP and qubic's own network, at equal time.

    scripts/python examples/alphazero.py --minutes 1

Run it again after a stop, and it goes on.
"""

import argparse
import math
from collections.abc import Callable

import torch
from torch import Tensor, nn

import qubic


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(convolution(width, width), nn.ReLU(), convolution(width, width))

    def forward(self, image: Tensor) -> Tensor:
        return torch.relu(image + self.body(image))


def convolution(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, padding=1), nn.BatchNorm2d(outputs))


def resnet(game: qubic.Game, width: int = 32, blocks: int = 2) -> nn.Module:
    """A cube's layers are channels of one image."""
    *stacked, rows, columns = game.shape
    return nn.Sequential(
        nn.Flatten(1, -3),
        convolution(2 * math.prod(stacked), width),
        nn.ReLU(),
        *(Residual(width) for _ in range(blocks)),
        nn.Conv2d(width, 8, 1),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(8 * rows * columns, 128),
        nn.ReLU(),
        nn.Linear(128, game.move_count + 3),
    )


def mlp(game: qubic.Game, width: int = 256) -> nn.Module:
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(2 * math.prod(game.shape), width),
        nn.ReLU(),
        nn.Linear(width, width),
        nn.ReLU(),
        nn.Linear(width, game.move_count + 3),
    )


class Network(nn.Module):
    """Reads a body's outputs as the logits of the moves, and of a win, a draw and a loss."""

    def __init__(self, body: nn.Module) -> None:
        super().__init__()
        self.body = body

    def forward(self, planes: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
        outputs = self.body(planes)
        return qubic.torch.masked(outputs[:, :-3], legal), outputs[:, -3:].softmax(1)


DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
NETWORKS: dict[str, Callable[[qubic.Game], nn.Module] | None] = {
    "resnet": lambda game: Network(resnet(game)).to(DEVICE),
    "mlp": lambda game: Network(mlp(game)).to(DEVICE),
    "lines": None,  # qubic's own.
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", type=qubic.Game, default="connect-four")
    parser.add_argument("--network", choices=NETWORKS, action="append", help="default: all three")
    parser.add_argument("--minutes", type=float, default=1, help="for each run (default 1)")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--out", default="runs/networks")
    options = parser.parse_args()
    result = qubic.sweep(
        options.game,
        networks={name: NETWORKS[name] for name in options.network or NETWORKS},
        duration=f"{60 * options.minutes:f}s",
        seeds=options.seeds,
        out=options.out,
    )
    print(f"The comparison is in {result['report']}")
