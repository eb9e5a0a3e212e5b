"""A user's module with its optimiser and its loss, as the library's training loop drives it."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.optim import Optimizer

from qubic._evaluators import CheckedEvaluator
from qubic._modules import ModuleEvaluator, in_eval_mode
from qubic._native import Game, InputError
from qubic._tensors import Packed, Plain, load_weights, pack, unpack, weights_of

Batch = Mapping[str, Tensor]
Loss = Callable[[Tensor, Tensor, Batch], Tensor]
"""From the network's logits and chances, and the batch, to one number."""

OptimiserChoice = Optimizer | Callable[[Iterator[nn.Parameter]], Optimizer]
NO_SETTINGS = {"params", "param_names", "lr", "foreach", "fused", "capturable"}
LEAST_CHANCE = 1e-7  # As for qubic's own network, so that the losses compare.


def losses(logits: Tensor, chances: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
    """The mean cross-entropies of the policy and of the value. The usual loss is their sum."""
    illegal = ~batch["legal"]
    log_policy = logits.float().masked_fill(illegal, -math.inf).log_softmax(1)
    policy = -(batch["policy"] * log_policy.masked_fill(illegal, 0)).sum(1)
    value = -(batch["value"] * (chances.float() + LEAST_CHANCE).log()).sum(1)
    return policy.mean(), (batch["value_weight"] * value).mean()


def optimiser_for(network: nn.Module, choice: OptimiserChoice) -> Optimizer:
    optimiser = choice(network.parameters()) if callable(choice) else choice
    if not isinstance(optimiser, Optimizer):
        raise TypeError(
            "optimiser: expected one of PyTorch's, or a function from parameters to one, "
            f"but got {type(optimiser).__name__}"
        )
    own = {id(parameter) for parameter in network.parameters()}
    if any(id(each) not in own for group in optimiser.param_groups for each in group["params"]):
        raise InputError(
            "optimiser: it has parameters that are not the network's, and a run keeps only those"
        )
    return optimiser


def _require_independent_copies(network: nn.Module, game: Game) -> None:
    """A copy of a function still calls the original, so every model of the run would be one."""
    trained = [each for each in network.parameters() if each.requires_grad]
    if not trained:
        raise InputError("network: it has no parameter that can be trained")
    twin = copy.deepcopy(network)
    with torch.enable_grad():
        forward = in_eval_mode(ModuleEvaluator(twin).with_gradients, twin)
        answer = in_eval_mode(forward, network)(*game.position().arrays())
        parts = answer if isinstance(answer, tuple | list) else []
        sums = [each.sum() for each in parts if isinstance(each, Tensor) and each.requires_grad]
        slopes = torch.autograd.grad(sums, trained, allow_unused=True) if sums else ()
    if any(slope is not None for slope in slopes):
        raise InputError(
            "network: a copy of it still uses the original's weights, as when `forward` is "
            "replaced by a function, or a lambda calls a layer. "
            "To compile it, use torch.compile(network)"
        )


class Learner:
    def __init__(
        self,
        name: str,
        game: Game,
        network: nn.Module,
        optimiser: OptimiserChoice,
        loss: Loss | None,
    ) -> None:
        self._name, self._network = name, network
        self._forward = ModuleEvaluator(network)
        # This finds out how it is called, and gives lazy layers their weights.
        in_eval_mode(self._forward, network)(*game.position().arrays())
        _require_independent_copies(network, game)
        self._loss = loss
        self._optimiser = optimiser_for(network, optimiser)
        self._rates = [float(group["lr"]) for group in self._optimiser.param_groups]
        self._fresh_state = copy.deepcopy(self._optimiser.state_dict())

    def is_finite(self) -> bool:
        return all(bool(each.isfinite().all()) for each in self._network.parameters())

    def weights(self) -> Packed:
        return pack(weights_of(self._network))

    def optimiser_state(self) -> Packed:
        saved = self._optimiser.state_dict()
        values: dict[str, Any] = {"kind": type(self._optimiser).__name__}
        for number, state in saved["state"].items():
            values |= {f"state.{number}.{key}": value for key, value in state.items()}
        # What an optimiser changes in its groups, such as a count of steps, is state. The rest are
        # the user's settings, which a run cannot change.
        for number, group in enumerate(saved["param_groups"]):
            fresh = self._fresh_state["param_groups"][number]
            for key in sorted(group.keys() - NO_SETTINGS):
                if repr(group[key]) == repr(fresh.get(key)):
                    values[f"setting.{number}.{key}"] = repr(group[key])
                elif isinstance(group[key], Plain | Tensor):
                    values[f"group.{number}.{key}"] = group[key]
        return pack(values)

    def restore(self, weights: Packed, optimiser_state: Packed) -> None:
        saved = self._state_dict_of(unpack(optimiser_state)) if optimiser_state[0] else None
        load_weights(self._network, unpack(weights), repr(self._name))
        self._optimiser.load_state_dict(saved or copy.deepcopy(self._fresh_state))

    def learn(
        self, arrays: dict[str, NDArray[Any]], learning_rate: float, seed: int
    ) -> tuple[float, float]:
        torch.default_generator.manual_seed(seed)
        if torch.cuda.is_initialized():  # type: ignore[no-untyped-call]
            torch.cuda.manual_seed_all(seed)
        with torch.enable_grad():
            logits, chances = self._forward.with_gradients(
                arrays["planes"].copy(), arrays["legal"].copy()
            )
            batch = {key: torch.from_numpy(each).to(logits.device) for key, each in arrays.items()}
            policy, value = losses(logits, chances, batch)
            loss = policy + value if self._loss is None else self._loss(logits, chances, batch)
            if not isinstance(loss, Tensor) or loss.numel() != 1:
                raise InputError(f"loss: expected a tensor of one number, got {loss!r:.60}")
            if not loss.isfinite():
                return math.nan, math.nan
            self._optimiser.zero_grad()
            torch.autograd.backward(loss)
        self._step(learning_rate)
        return policy.item(), value.item()

    def evaluator(self, weights: Packed) -> CheckedEvaluator:
        self._optimiser.zero_grad()
        network = copy.deepcopy(self._network)
        load_weights(network, unpack(weights), repr(self._name))
        return CheckedEvaluator(network)

    def _step(self, learning_rate: float) -> None:
        """The run's rate is the first group's, and the others keep their ratio to it."""
        groups = list(zip(self._optimiser.param_groups, self._rates, strict=True))
        for group, rate in groups:
            group["lr"] = learning_rate * rate / self._rates[0]
        try:
            self._optimiser.step()
        finally:
            for group, rate in groups:
                group["lr"] = rate

    def _state_dict_of(self, values: dict[str, Any]) -> dict[str, Any]:
        kind, own_kind = values.pop("kind", None), type(self._optimiser).__name__
        if kind != own_kind:
            raise InputError(f"the run's optimiser is {kind}, and cannot become {own_kind}")
        saved: dict[str, Any] = copy.deepcopy(self._fresh_state) | {"state": {}}
        for name, value in values.items():
            part, number, key = name.split(".", 2)
            if part == "state":
                saved["state"].setdefault(int(number), {})[key] = value
                continue
            if int(number) >= len(saved["param_groups"]):
                raise InputError("the run's optimiser has more groups of parameters than this one")
            group = saved["param_groups"][int(number)]
            if part == "group":
                group[key] = value
            elif key in group and repr(group[key]) != value:
                raise InputError(
                    f"the run's optimiser has {key}={value}, which cannot become {group[key]!r}"
                )
        return saved
