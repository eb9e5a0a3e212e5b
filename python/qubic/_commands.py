"""The commands, as functions that return what `--json` prints. docs/json.md lists the fields."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from typing import Any

from qubic import _native
from qubic._agents import Agent, as_entrant
from qubic._context import Context, FilePath, as_game, given_or_new, whole
from qubic._native import Game, InputError, Position
from qubic._options import Result, operation, perform
from qubic._progress import warn

Start = Position | Game | str
"""A position, or a game for its empty board."""


@operation
def inspect(path: FilePath, **options: Any) -> Result:
    """Summarises and checks a model, a shard or a run."""
    return perform("inspect", [path], options)


@operation
def tournament(
    game: Game | str | None = None,
    agents: Iterable[Agent] | None = None,
    *,
    config: FilePath | None = None,
    **options: Any,
) -> Result:
    """Plays the agents against each other. With `out`, it resumes if all of them are specs."""
    if isinstance(agents, str):
        raise TypeError(f"expected a list of agents, got {agents!r}")
    entrants = None if agents is None else list(agents)
    result = perform("tournament", [config], options | {"game": game, "agents": entrants})
    for first in result["forfeited_games"][:1]:
        warn("games were forfeited, first by {agent}, which {reason}: {detail}".format(**first))
    return result


@operation
def report(*directories: FilePath, **options: Any) -> Result:
    """Writes an HTML page on a tournament, a run, several runs or a sweep."""
    return perform("report", directories, options)


@operation
def web(**options: Any) -> Result:
    """Writes one HTML file that plays, analyses and sets puzzles in a browser."""
    return perform("web", [], options)


@operation
def analyze(position: Start, agent: Agent | None = None, **options: Any) -> Result:
    """What a searching agent makes of the position, with proofs for its best moves."""
    return perform("analyze", [], _at(position) | {"agent": agent} | options)


@operation
def review(file: FilePath | None = None, **options: Any) -> Result:
    """Finds the mistakes of a saved game, of a tournament's, or of the moves in `position`."""
    return perform("review", [file], options)


@operation
def puzzle(game: Game | str | None = None, **options: Any) -> Result:
    """Finds puzzles in an agent's own games."""
    return perform("puzzle", [], options | {"game": game})


@operation
def leaderboard(game: Game | str | None = None, **options: Any) -> Result:
    """The best scores of people at the console."""
    return perform("leaderboard", [], options | {"game": game})


@operation
def solve(position: Start, **options: Any) -> Result:
    """Proves the position's value."""
    return perform("solve", [], _at(position) | options)


@operation
def verify(file: FilePath, **options: Any) -> Result:
    """Checks a certificate against every defence."""
    return perform("verify", [file], options)


@operation
def book(position: Start, **options: Any) -> Result:
    """Searches for a small winning strategy, and writes it to `out`."""
    return perform("book", [], _at(position) | options)


@operation
def positions(game: Game | str, **options: Any) -> Result:
    """Finds hard, solved positions for grading."""
    return perform("positions", [], options | {"game": game})


@operation
def grade(game: Game | str, agent: Agent, file: FilePath, **options: Any) -> Result:
    """How often the agent keeps the value of the positions in a file."""
    return perform("grade", [file], options | {"game": game, "agent": agent})


@operation
def audit(start: Start, agent: Agent, **options: Any) -> Result:
    """Plays the agent against every reply."""
    if not getattr(as_entrant(agent), "repeatable", True):
        raise InputError(
            "only an agent that always makes the same moves can be audited; "
            "if this one does, give function_agent or search_agent repeatable=True"
        )
    return perform("audit", [], _at(start) | {"agent": agent} | options)


@operation
def perft(position: Start, **options: Any) -> Result:
    """Counts the move sequences of a given length."""
    return perform("perft", [], _at(position) | options)


def choose_move(position: Position, agent: Agent, *, seed: int | None = None) -> str:
    """The name of the agent's move. Without a `seed`, its random choices are new each time."""
    return _native.choose_move(Context(), position, as_entrant(agent), given_or_new(seed))


def serve(agent: Agent, game: Game | str, *, seed: int = 1) -> None:
    """Makes this process an engine that speaks UGI, until its input ends or says `quit`.

    The spec `ugi:command=python SCRIPT` then plays the agent in any command. Meanwhile `print`
    goes to stderr, since stdout is the protocol's.
    """
    sys.stdout.flush()
    with redirect_stdout(sys.stderr):
        _native.serve(Context(), as_game(game), as_entrant(agent), whole("seed", seed, 0))


def _at(start: Start) -> dict[str, Any]:
    return {"position" if isinstance(start, Position) else "game": start}
