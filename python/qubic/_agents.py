"""Python's own agents and evaluators."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from qubic._context import whole
from qubic._native import InputError, Position

Floats = NDArray[np.float32]

Evaluator = Callable[[Floats, NDArray[np.bool_]], tuple[Any, Any]]
"""From (planes, legal) to (logits, chances), as arrays or tensors with a row for each position."""


@dataclass(frozen=True)
class Entrant:
    """An agent that `function_agent` or `search_agent` has made."""

    name: str
    function: Callable[..., Any]
    repeatable: bool = False
    simulations: int | None = None
    threats: bool = True


Agent = str | Entrant | Callable[[Position], str]
"""A spec as the commands take it, or a function from a position to the name of a move."""


def function_agent(
    function: Callable[[Position], str], *, name: str | None = None, repeatable: bool = False
) -> Entrant:
    """Gives a function a name. Only an agent that is declared `repeatable` can be audited."""
    return Entrant(name or _name_of(function), function, repeatable)


def search_agent(
    evaluate: Evaluator,
    simulations: int = 200,
    *,
    threats: bool = True,
    name: str | None = None,
    repeatable: bool = False,
) -> Entrant:
    """The `model` agent's search, with this evaluator as its network.

    Games that are played at once, on several `threads`, share its batches.
    """
    budget = whole("simulations", simulations, 0, 10**9)
    label = name or _name_of(evaluate)
    return Entrant(label, with_array_results(evaluate), repeatable, budget, threats)


def as_entrant(agent: Agent) -> str | Entrant:
    return agent if isinstance(agent, str | Entrant) else function_agent(agent)


def with_array_results(evaluate: Evaluator) -> Evaluator:
    def checked(planes: Floats, legal: NDArray[np.bool_]) -> tuple[Floats, Floats]:
        answer = evaluate(planes, legal)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise InputError(f"the evaluator: expected (logits, chances), got {answer!r:.60}")
        return _as_floats(answer[0]), _as_floats(answer[1])

    return checked


def _as_floats(values: Any) -> Floats:
    if hasattr(values, "detach"):  # A tensor of PyTorch's, on any device.
        values = values.detach().float().cpu().numpy()
    try:
        return np.asarray(values, dtype=np.float32)
    except (TypeError, ValueError) as error:
        raise InputError(f"the evaluator: expected arrays of numbers: {error}") from error


def _name_of(function: Callable[..., Any]) -> str:
    if not callable(function):
        raise TypeError(f"expected an agent's spec or a function, got {type(function).__name__}")
    return str(getattr(function, "__name__", type(function).__name__))
