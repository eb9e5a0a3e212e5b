"""Python's own agents."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from qubic._context import as_word, config_keys, whole
from qubic._evaluators import CheckedEvaluator, Evaluator
from qubic._modules import in_eval_mode, is_module
from qubic._native import InputError, Position


@dataclass(frozen=True)
class Entrant:
    """An agent that `function_agent` or `search_agent` has made."""

    name: str
    function: Callable[..., Any]
    repeatable: bool = False
    simulations: int | None = None
    options: tuple[tuple[str, str], ...] = ()  # Of its search, as a spec would have them.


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
    exploration: float | None = None,
    temperature: float | None = None,
    search: Mapping[str, bool] | None = None,
    name: str | None = None,
    repeatable: bool = False,
) -> Entrant:
    """The `model` agent's search, with this evaluator as its network.

    `exploration`, `temperature` and the keys of `search` are that agent's options too.
    Games that are played at once, on several `threads`, share its batches.
    """
    budget = whole("simulations", simulations, 0, 10**9)
    label = name or _name_of(evaluate)
    if unknown := [key for key in search or {} if not str(key).isidentifier()]:
        raise InputError(f"search: there is no key {unknown[0]!r}")
    keys = {"exploration": exploration, "temperature": temperature, **(search or {})}
    given = config_keys(keys if threats else {"threats": False, **keys})
    options = tuple((key, as_word(value)) for key, value in given.items())
    return Entrant(label, evaluate, repeatable, budget, options)


def as_entrant(agent: Agent) -> str | Entrant:
    """The agent as the library takes it, for one call."""
    if isinstance(agent, str):
        return agent
    if _is_a_network(agent):
        raise TypeError("a network is no agent by itself; give qubic.search_agent(network)")
    entrant = agent if isinstance(agent, Entrant) else function_agent(agent)
    if entrant.simulations is None:
        return replace(entrant, function=in_eval_mode(entrant.function, entrant.function))
    return replace(entrant, function=CheckedEvaluator(entrant.function))


def _is_a_network(agent: Any) -> bool:
    if not is_module(agent):
        return False
    try:
        inspect.signature(agent.forward).bind("a position")
    except TypeError:
        return True
    return False


def _name_of(function: Callable[..., Any]) -> str:
    if not callable(function):
        raise TypeError(f"expected an agent's spec or a function, got {type(function).__name__}")
    return str(getattr(function, "__name__", type(function).__name__))
