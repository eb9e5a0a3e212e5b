"""The commands, as functions that return what `--json` prints. docs/json.md lists the fields."""

import json
import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from typing import Any, Literal

from qubic import _native
from qubic._agents import Agent, as_entrant
from qubic._context import (
    Context,
    FilePath,
    as_game,
    as_path,
    config_keys,
    given_or_new,
    time_limit,
    whole,
)
from qubic._native import Game, InputError, Position

Result = dict[str, Any]


def tournament(
    game: Game | str,
    agents: Iterable[Agent],
    *,
    out: FilePath | None = None,
    threads: int | None = None,
    progress: bool = True,
    **keys: Any,
) -> Result:
    """Plays the agents against each other. `out` keeps the games and a report.

    It resumes if all agents are specs. `keys` are a tournament config's: `games`, `openings`,
    `seed`, `sims`, `sprt` and so on.
    """
    if isinstance(agents, str):
        raise TypeError(f"expected a list of agents, got {agents!r}")
    entrants = [as_entrant(agent) for agent in agents]
    context = Context(progress, threads)
    text = _native.tournament(context, as_game(game), entrants, config_keys(keys), as_path(out))
    return _parsed(text)


def train(
    config: FilePath | Game | None = None,
    *,
    settings: Mapping[str, Any] | None = None,
    out: FilePath | None = None,
    duration: str | timedelta | None = None,
    minutes: float | None = None,
    threads: int | None = None,
    progress: bool = True,
    **keys: Any,
) -> Result:
    """Trains the line network from a config or a game, or resumes a run.

    `settings` and `keys` override config keys: `seed=2, settings={"self_play.games": 100}`, or
    `self_play={"games": 100}`. `duration`, such as "30m", sizes the run to end in that time, and
    `minutes` stops it early.
    """
    overrides = config_keys(settings or {}) | config_keys(keys)
    if isinstance(config, Game):
        overrides["game"], config = config.name, None
    if config is None and not isinstance(overrides.get("game"), str):
        raise InputError("name a config or a run's directory, or give a game")
    seconds = None if minutes is None else time_limit("minutes", minutes) and 60 * minutes
    if isinstance(duration, timedelta):
        duration = f"{duration.total_seconds():f}s"
    length = None if duration is None else str(duration)
    context = Context(progress, threads)
    return _parsed(
        _native.train(context, as_path(config), overrides, as_path(out), seconds, length)
    )


def solve(
    position: Position | Game,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    all_moves: bool = False,
    guide: str | None = None,
    checkpoint: FilePath | None = None,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Proves the position's value, within a minute unless a limit is given.

    `guide` is a `model` spec or "none". With `nodes` it uses one thread unless told otherwise.
    """
    most_nodes = None if nodes is None else whole("nodes", nodes, 1)
    limit = time_limit("seconds", seconds)
    context = Context(progress, threads)
    start, saved = _start(position), as_path(checkpoint)
    return _parsed(_native.solve(context, start, limit, most_nodes, all_moves, guide, saved))


def analyze(
    position: Position | Game,
    agent: Agent | None = None,
    *,
    nodes: int = 200_000,
    top: int = 8,
    seed: int = 1,
    progress: bool = True,
) -> Result:
    """What a searching agent makes of the position, with proofs for its `top` moves."""
    entrant = None if agent is None else as_entrant(agent)
    limits = whole("nodes", nodes, 0), whole("top", top, 1)
    return _parsed(
        _native.analyze(Context(progress, seed=seed), _start(position), entrant, *limits)
    )


def grade(
    game: Game | str,
    agent: Agent,
    file: FilePath,
    *,
    nodes: int = 200_000,
    complete: bool = False,
    seed: int = 1,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """How often the agent keeps the value of the positions in a file."""
    context = Context(progress, threads, seed)
    path, budget = os.fspath(file), whole("nodes", nodes, 0)
    return _parsed(_native.grade(context, as_game(game), as_entrant(agent), path, budget, complete))


def audit(
    start: Position | Game | str,
    agent: Agent,
    *,
    seat: Literal["first", "second"] | None = None,
    goal: Literal["win", "draw"] = "win",
    positions: int = 1_000_000,
    seconds: float | None = None,
    seed: int = 1,
    threads: int | None = None,
    progress: bool = True,
) -> Result:
    """Plays the agent against every reply, from a position or a game's empty board."""
    context = Context(progress, threads, seed)
    limits = whole("positions", positions, 1), time_limit("seconds", seconds)
    entrant = as_entrant(agent)
    if not isinstance(entrant, str) and not entrant.repeatable:
        raise InputError(
            "only an agent that always makes the same moves can be audited; "
            "if this one does, give function_agent or search_agent repeatable=True"
        )
    return _parsed(_native.audit(context, _start(start), entrant, seat, goal, *limits))


def choose_move(position: Position, agent: Agent, *, seed: int | None = None) -> str:
    """The name of the agent's move. Without a `seed`, its random choices are new each time."""
    return _native.choose_move(Context(seed=given_or_new(seed)), position, as_entrant(agent))


def _start(start: Position | Game | str) -> Position:
    return start if isinstance(start, Position) else as_game(start).position()


def _parsed(text: str) -> Result:
    return dict(json.loads(text))
