"""Calls the library's operations, whose options are declared there."""

import inspect
import json
import os
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from qubic import _native
from qubic._agents import Entrant, as_entrant
from qubic._context import Context, FilePath, as_word, config_keys, plain
from qubic._native import InputError, Position

if TYPE_CHECKING:
    from qubic._networks import Networks

Result = dict[str, Any]
Function = TypeVar("Function", bound=Callable[..., Result])
TAKE_CONFIG_KEYS = ("train", "sweep")


def operation(function: Function) -> Function:
    """Adds the options of the operation of its name to a function's signature and help."""
    signature = inspect.signature(function)
    *parameters, others = signature.parameters.values()
    lines = [inspect.cleandoc(function.__doc__ or ""), ""]
    declared = [*_native.options_of(function.__name__), ("progress", "show it on stderr", True)]
    for keyword, text, _ in declared:
        lines.append(f"{keyword}: {text}")
        if keyword not in signature.parameters:
            default = True if keyword == "progress" else None
            parameters.append(inspect.Parameter(keyword, others.KEYWORD_ONLY, default=default))
    if function.__name__ in TAKE_CONFIG_KEYS:
        parameters.append(others)
    function.__doc__ = "\n".join(lines)
    function.__dict__["__signature__"] = signature.replace(parameters=parameters)
    return function


def perform(
    name: str,
    operands: Iterable[FilePath | None],
    keywords: Mapping[str, Any],
    networks: "Networks | None" = None,
) -> Result:
    """A keyword that is None counts as not given. A Position gives its game too."""
    left = {keyword: value for keyword, value in keywords.items() if value is not None}
    if "optimizer" in left:
        raise InputError("optimizer: this keyword is spelt optimiser")
    context = Context(left.pop("progress", True), networks)
    if isinstance(left.get("position"), Position):
        left["game"] = left["position"].game
    options: dict[str, list[str | Entrant]] = {}
    declared = _native.options_of(name)
    for keyword, _, is_switch in declared:
        value = left.pop(keyword, None)
        if is_switch and _is_on(keyword, value):
            options[keyword] = []
        elif not is_switch and value is not None:
            values = value if isinstance(value, list | tuple) else [value]
            options[keyword] = [_as_text(keyword, each) for each in values]
    if left and name not in TAKE_CONFIG_KEYS:
        known = ", ".join(keyword for keyword, _, _ in declared)
        raise InputError(f"{name} has no option {next(iter(left))!r}; it has {known}")
    paths = [os.fspath(path) for path in operands if path is not None]
    return dict(json.loads(_native.perform(context, name, paths, options, config_keys(left))))


def _is_on(keyword: str, value: Any) -> bool:
    if value is not None and plain(keyword, value) not in (True, False):
        raise InputError(f"{keyword}: expected True or False, got {value!r}")
    return bool(value)


def _as_text(keyword: str, value: Any) -> str | Entrant:
    if keyword in ("agent", "agents"):
        return as_entrant(value)
    if isinstance(value, timedelta):
        return f"{value.total_seconds():f}s"
    if isinstance(value, Position):
        return str(value)
    return as_word(plain(keyword, value))
