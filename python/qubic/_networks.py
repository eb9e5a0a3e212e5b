"""The networks that a call of `train` or `sweep` brings."""

import functools
import inspect
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import torch
from torch import nn

from qubic._context import config_keys, whole
from qubic._learner import Learner, Loss, OptimiserChoice, optimiser_for
from qubic._native import Game, InputError

NetworkChoice = Callable[..., nn.Module] | Mapping[str, Any] | None
"""A function that makes a module, or else the line network with any config keys."""


class Networks:
    def __init__(
        self,
        choices: Mapping[str, NetworkChoice],
        optimiser: OptimiserChoice | None,
        loss: Loss | None,
    ) -> None:
        self._choices, self._optimiser, self._loss = dict(choices), optimiser, loss
        self._made: weakref.WeakSet[nn.Module] = weakref.WeakSet()
        self.keys = {name: self._keys_of(name, choice) for name, choice in choices.items()}

    def open(
        self, name: str, game: Game, seed: int, weight_decay: float, optimiser_key: str
    ) -> Learner:
        make = self._choices[name]
        if not callable(make):
            raise InputError(f"network.custom is set, but {name!r} is qubic's own network")
        if optimiser_key == "custom" and self._optimiser is None:
            raise InputError("this run has an optimiser of your own; give it again, as optimiser=")
        torch.manual_seed(seed)
        network = make(game) if _needs_an_argument(make) else make()
        if not isinstance(network, nn.Module):
            raise TypeError(f"{name}: expected a torch.nn.Module, got {type(network).__name__}")
        if network in self._made:
            raise InputError(f"{name}: it must make a new module at each call")
        self._made.add(network)
        if not network.training:
            network.train()
        usual = functools.partial(torch.optim.AdamW, weight_decay=weight_decay)
        return Learner(name, game, network, self._optimiser or usual, self._loss)

    def _keys_of(self, name: str, choice: NetworkChoice) -> dict[str, Any]:
        if isinstance(choice, nn.Module):
            raise TypeError(
                f"{name}: expected a function that makes a module for each seed, such as its class"
            )
        if choice is None or isinstance(choice, Mapping):
            return config_keys(choice or {}) | {"network.custom": False}
        if not callable(choice):
            raise TypeError(f"{name}: expected a function or None, got {type(choice).__name__}")
        if self._optimiser is None:
            return {"network.custom": True}
        return {
            "network.custom": True,
            "training.optimiser": "custom",
            "training.learning_rate": _first_rate(self._optimiser),
        }


@contextmanager
def borrowing_torch(threads: int | None) -> Iterator[None]:
    """Holds PyTorch to the threads, and afterwards gives its random numbers back as they were."""
    before = torch.get_num_threads()
    if threads is not None:
        torch.set_num_threads(whole("threads", threads, 1, 1024))
    devices = range(torch.cuda.device_count() if torch.cuda.is_initialized() else 0)  # type: ignore[no-untyped-call]
    try:
        with torch.random.fork_rng(devices):
            yield
    finally:
        torch.set_num_threads(before)


def _first_rate(choice: OptimiserChoice) -> float:
    optimiser = optimiser_for(nn.Linear(1, 1), choice) if callable(choice) else choice
    if not isinstance(optimiser, torch.optim.Optimizer):
        raise TypeError(f"optimiser: expected one of PyTorch's, got {type(optimiser).__name__}")
    return float(optimiser.param_groups[0]["lr"])


def _needs_an_argument(function: Callable[..., Any]) -> bool:
    try:
        inspect.signature(function).bind()
    except TypeError:
        return True
    return False
