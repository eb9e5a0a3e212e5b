"""Trains a residual network on Connect Four. Run it again after a stop, and it goes on."""

import torch
from torch import Tensor, nn

import qubic


class Residual(nn.Module):
    def __init__(self, width: int = 32, blocks: int = 2) -> None:
        super().__init__()
        self.stem = nn.Conv2d(2, width, 3, padding=1)
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Conv2d(width, width, 3, padding=1), nn.BatchNorm2d(width), nn.ReLU())
            for _ in range(blocks)
        )
        self.policy, self.value = nn.Conv2d(width, 1, 1), nn.Linear(width, 3)

    def forward(self, planes: Tensor, legal: Tensor) -> tuple[Tensor, Tensor]:
        image = self.stem(planes.flatten(1, 2)).relu()
        for block in self.blocks:
            image = image + block(image)
        return self.policy(image).flatten(1), self.value(image.mean((2, 3))).softmax(1)


if __name__ == "__main__":
    torch.manual_seed(1)
    result = qubic.train("connect-four", network=Residual(), out="runs/residual", iterations=8)
    print(*result["verdict"], f"Its curves are in {result['report']}", sep="\n")
