"""Self-play with any network, and its games as arrays."""

import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from numpy.typing import NDArray

from qubic import _native
from qubic._arrays import Floats, as_floats
from qubic._context import (
    SHIPPED,
    Context,
    FilePath,
    as_game,
    as_path,
    config_keys,
    given_or_new,
    whole,
)
from qubic._evaluators import CheckedEvaluator, Evaluator
from qubic._native import Game, InputError


def self_play(
    game: Game | str,
    evaluate: Evaluator,
    *,
    games: int = 256,
    simulations: int = 64,
    batch: int = 128,
    seed: int | None = None,
    iteration: int = 1,
    out: FilePath | None = None,
    search: Mapping[str, bool] | None = None,
    move_values: bool = True,
    threads: int | None = None,
    progress: bool = True,
    **keys: Any,
) -> dict[str, Any]:
    """Plays games with `evaluate` as the search's network, and writes them to the shard `out`.

    `keys` are those of a config's `self_play` table, such as `threats` and `opening_plies`, and
    `search` is its table of that name. The seed and the iteration together fix the games, and
    without a seed they are new. `threads` share the searching, and change no game. With
    `move_values`, the shard also keeps the visits and the value of each move.

    Returns the shard's metrics, with the `seed` that was used,
    `batches`, `batch_fill` and `seconds`.
    """
    rules, seed = as_game(game), given_or_new(seed)
    table = {
        "games": games,
        "simulations": simulations,
        "batch": whole("batch", batch, 1, 4096),
        **keys,
    }
    tables = {"self_play": table, "search": search, "storage": {"move_values": move_values}}
    config = config_keys({"game": rules, "seed": seed, **tables})
    crew = None if threads is None else whole("threads", threads, 1, 1024)
    numbers = whole("iteration", iteration, 1, 999_999), crew
    checked = CheckedEvaluator(evaluate)
    text = _native.self_play(Context(progress), rules, checked, config, *numbers, as_path(out))
    return dict(json.loads(text), seed=seed)


def load_positions(
    source: FilePath | Iterable[FilePath],
    *,
    symmetries: bool = False,
    seed: int | None = None,
    outcome_weight: float = 0.7,
    progress: bool = True,
) -> dict[str, NDArray[Any]]:
    """The searched positions of shards or runs: `planes`, `legal`, `policy` and `value`.

    `value` is the trainer's target. It goes from `search_value`, the search's own estimate, at an
    `outcome_weight` of 0, to the game's outcome at 1. With `symmetries`, each position comes in
    a random one of its symmetric forms, which is new at each call unless `seed` is given.

    Each row also has its `game`, counted from 0, its `ply`, the index of the `move` that was
    played, and the game's `outcome` for the mover: 1, 0 or -1. If any shard kept them, there are
    also the `visits` and `move_values` of its moves. A value is NaN where there is none.
    """
    if not 0 <= outcome_weight <= 1:
        raise InputError(f"outcome_weight: expected a number from 0 to 1, got {outcome_weight}")
    sources = [source] if isinstance(source, str | os.PathLike) else source
    paths = [os.fspath(path) for path in sources]
    symmetry_seed = given_or_new(seed) if symmetries else None
    return _native.load_positions(Context(progress), paths, outcome_weight, symmetry_seed)


def line_network(model: FilePath | Game, *, rounded: bool = True) -> Evaluator:
    """The network of a model file, a run, or a game's shipped model, as the search computes it.

    That is in integers. With `rounded=False` it is in floats, as the learner and PyTorch have it.
    """
    return _LineNetwork(load_model(model), rounded)


class _LineNetwork:
    """A class, since a closure cannot be pickled."""

    def __init__(self, model: _native.Model, rounded: bool) -> None:
        self.__name__ = "line_network"
        self._model = model
        self._rounded = rounded

    def __call__(self, planes: Floats, legal: object = None) -> tuple[Floats, Floats]:
        return self._model.evaluate(as_floats("planes", planes), self._rounded)


def load_model(model: FilePath | Game) -> _native.Model:
    if isinstance(model, Game):
        return _native.Model.shipped(model, os.fspath(SHIPPED / "models"))
    return _native.Model.load(os.fspath(model))
