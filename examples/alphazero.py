"""Trains a network of your own by self-play, and then plays it against the shipped model.

    scripts/python examples/alphazero.py --network mlp --minutes 2

qubic plays the games. All that learns is here.
"""

import argparse
import itertools
import math
import re
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

import qubic

GAMES, SIMULATIONS, WINDOW = 384, 16, 8  # Of an iteration, and the iterations that are trained on.
BATCH, REUSE, LEARNING_RATE = 256, 6, 3e-3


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


NETWORKS: dict[str, Callable[[qubic.Game], nn.Module]] = {
    "resnet": lambda game: Network(resnet(game)),
    "mlp": lambda game: Network(mlp(game)),
    "lines": qubic.torch.untrained,
}


def learn(
    network: nn.Module, optimiser: torch.optim.Optimizer, data: dict[str, Tensor], steps: int
) -> float:
    losses = []
    for _ in range(steps):
        rows = torch.randint(len(data["planes"]), (BATCH,))
        logits, chances = network(data["planes"][rows], data["legal"][rows])
        policy_loss = nn.functional.cross_entropy(logits, data["policy"][rows])
        value_loss = -(data["value"][rows] * chances.clamp_min(1e-9).log()).sum(1).mean()
        loss = policy_loss + value_loss
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        losses.append(loss.item())
    return float(np.mean(losses))


def train(game: qubic.Game, network: nn.Module, options: argparse.Namespace) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    window: deque[Path] = deque(maxlen=WINDOW)
    start, iteration = time.monotonic(), 0
    while (spent := (time.monotonic() - start) / (60 * options.minutes)) < 1:
        iteration += 1
        window.append(options.out / f"{iteration:06}.h5")
        played = qubic.self_play(
            game,
            network,
            games=GAMES,
            simulations=SIMULATIONS,
            opening_plies=10,
            seed=options.seed,
            iteration=iteration,
            out=window[-1],
        )
        arrays = qubic.load_positions(window, symmetries=True, seed=iteration, outcome_weight=0.85)
        data = {name: torch.from_numpy(array).to(options.device) for name, array in arrays.items()}
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - spent)
        loss = learn(network, optimiser, data, math.ceil(REUSE * played["positions"] / BATCH))
        print(
            f"{time.monotonic() - start:4.0f} s  iteration {iteration}  loss {loss:.3f}", flush=True
        )


def new_directory(name: str) -> Path:
    """runs/NAME, or NAME-2 and so on, which leaves earlier runs as they are."""
    path = Path("runs") / name
    for number in itertools.count(2):
        try:
            path.mkdir(parents=True)
            break
        except FileExistsError:
            path = path.with_name(f"{name}-{number}")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", type=qubic.Game, default="connect-four")
    parser.add_argument("--network", choices=NETWORKS, default="resnet")
    parser.add_argument("--minutes", type=float, default=3, help="of training (default 3)")
    parser.add_argument("--games", type=int, default=100, help="against each opponent at the end")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--out", type=Path, help="for the shards and the weights")
    options = parser.parse_args()
    name = re.sub(r"\W", "-", f"example {options.game} {options.network} {options.seed}")
    options.out = options.out or new_directory(name)
    if taken := [*options.out.glob("network.pt"), *options.out.glob(6 * "[0-9]" + ".h5")]:
        parser.error(f"{taken[0]} would be replaced; give --out another directory")
    options.out.mkdir(parents=True, exist_ok=True)
    print(f"writing to {options.out}", flush=True)

    torch.manual_seed(options.seed)
    network = NETWORKS[options.network](options.game).to(options.device)
    train(options.game, network, options)
    torch.save(network.state_dict(), options.out / "network.pt")

    agent = qubic.search_agent(network, 100, name=options.network)
    for opponent in ["heuristic", "threat", "model:sims=100"]:
        # Its games share their batches, so many threads are quicker than the cores would suggest.
        keys = {"games": options.games, "openings": "random:4", "threads": 64}
        [match] = qubic.tournament(options.game, [agent, opponent], **keys)["matches"]
        low, high = match["score_interval"]
        print(f"against {opponent}: {match['score']:.1%} ({low:.1%} to {high:.1%})", flush=True)


if __name__ == "__main__":
    main()
