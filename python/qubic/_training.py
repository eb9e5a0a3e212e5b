"""`train` and `sweep`, with qubic's network or the user's. Only the user's loads PyTorch."""

import json
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from qubic._context import FilePath, config_keys, plain
from qubic._modules import is_module, keeping_modes
from qubic._native import Game, InputError
from qubic._options import Result, operation, perform

if TYPE_CHECKING:
    from torch import nn

    from qubic._learner import Loss, OptimiserChoice
    from qubic._networks import NetworkChoice, Networks

USUAL_DURATION = "60s"


@operation
def train(
    config: FilePath | Game | None = None,
    *,
    network: "nn.Module | Mapping[str, Any] | None" = None,
    name: str | None = None,
    optimiser: "OptimiserChoice | None" = None,
    loss: "Loss | None" = None,
    settings: Mapping[str, Any] | None = None,
    **options: Any,
) -> Result:
    """Trains a network from a config or a game, or resumes a run.

    `network` is a module of your own, from (planes, legal) to (logits, chances). It ends with the
    run's weights. Its `name` is its class's, unless given. `optimiser` is one of PyTorch's, or a
    function from parameters to one, and `loss` a function of (logits, chances, batch).

    `settings` and further keywords override config keys: `settings={"self_play.games": 100}`, or
    `self_play={"games": 100}`.
    """
    keys = config_keys(settings or {}) | options
    if network is None or isinstance(network, Mapping):
        _refuse_without_a_network(name=name, optimiser=optimiser, loss=loss)
        return _from_config("train", config, keys | {"network": network})
    if not is_module(network):
        raise TypeError(f"network: expected a torch.nn.Module, got {type(network).__name__}")

    from qubic._networks import Networks
    from qubic._tensors import uncompiled

    module, name = network, name or type(uncompiled(network)).__name__
    networks = Networks({name: lambda: module}, optimiser, loss)
    with keeping_modes(module):
        return _with_networks("train", config, keys | {"network.name": name}, networks)


@operation
def sweep(
    config: FilePath | Game | None = None,
    *,
    vary: Mapping[str, Iterable[Any]] | None = None,
    networks: "Mapping[str, NetworkChoice] | None" = None,
    optimiser: "OptimiserChoice | None" = None,
    loss: "Loss | None" = None,
    **options: Any,
) -> Result:
    """Trains every combination of the varied keys over some seeds, and compares them.

    `vary` is like {"training.optimiser": ["muon", "adam"]}. Further keywords override config keys.

    `networks` names functions that make modules, from nothing or from the game. None in place of a
    function is qubic's own network. Each run then trains for a `duration` of a minute, unless that
    or `iterations` is given. `optimiser` and `loss` are as in `train`, for the modules.
    """
    varied = ({"network.name": list(networks)} if networks else {}) | dict(vary or {})
    options["vary"] = [
        f"{key}={','.join(json.dumps(plain(key, value), ensure_ascii=False) for value in values)}"
        for key, values in varied.items()
    ] or None
    if not networks:
        _refuse_without_a_network(optimiser=optimiser, loss=loss)
        return _from_config("sweep", config, options)

    from qubic._networks import Networks

    if optimiser is not None and not callable(optimiser):
        raise TypeError("optimiser: expected a function from parameters, as each run needs its own")
    sized_by = {"iterations", "self_play.games"}
    given = config_keys({key: options.get(key) for key in ("iterations", "self_play")})
    if options.get("duration") is None and not sized_by & {*given, *varied}:
        options["duration"] = USUAL_DURATION
    return _with_networks("sweep", config, options, Networks(networks, optimiser, loss))


def _refuse_without_a_network(**keywords: object) -> None:
    for keyword, value in keywords.items():
        if value is not None:
            raise InputError(f"{keyword}: it is only for a network of your own, and none is given")


def _with_networks(
    name: str, config: FilePath | Game | None, options: dict[str, Any], networks: "Networks"
) -> Result:
    from qubic._networks import borrowing_torch

    with borrowing_torch(options.get("threads")):
        return _from_config(name, config, options, networks)


def _from_config(
    name: str,
    config: FilePath | Game | None,
    options: dict[str, Any],
    networks: "Networks | None" = None,
) -> Result:
    if isinstance(config, Game):
        return perform(name, [], options | {"game": config}, networks)
    return perform(name, [config], options, networks)
