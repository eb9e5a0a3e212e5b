"""What every call hands to the library, and the checks of arguments that are no config keys."""

import math
import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qubic._native import Game, InputError
from qubic._progress import Display

if TYPE_CHECKING:
    from qubic._networks import Networks

FilePath = str | os.PathLike[str]
SHIPPED = Path(__file__).parent / "share/qubic"
LARGEST = 2**63 - 1
EXACT_BITS = 53  # Of a whole number in a float, and so in JSON.


class Context:
    def __init__(self, progress: bool = True, networks: "Networks | None" = None) -> None:
        self.networks = networks
        self.shipped = str(SHIPPED)
        self.display = Display(progress)


def whole(name: str, value: int, least: int, most: int = LARGEST) -> int:
    number = _scalar(value)
    if isinstance(number, bool) or not isinstance(number, int) or not least <= number <= most:
        raise InputError(f"{name}: expected a whole number from {least} to {most}, got {number!r}")
    return int(number)


def given_or_new(seed: int | None) -> int:
    """A new seed is the system's, since forked workers would share any generator's."""
    return secrets.randbits(EXACT_BITS) if seed is None else whole("seed", seed, 0)


def as_game(game: Game | str) -> Game:
    return game if isinstance(game, Game) else Game(game)


def as_path(path: FilePath | None) -> str | None:
    return None if path is None else os.fspath(path)


def config_keys(keywords: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Dotted keys with plain values, from keys that may be nested. None leaves a key unset."""
    keys: dict[str, Any] = {}
    for name, value in keywords.items():
        if isinstance(value, Mapping):
            keys |= config_keys(value, f"{prefix}{name}.")
        elif value is not None:
            keys[prefix + name] = plain(prefix + name, value)
    return keys


def plain(key: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [str(item) for item in value]
    if isinstance(value, os.PathLike | Game):
        return str(value)
    value = _scalar(value)
    if not isinstance(value, bool | int | float | str):
        raise TypeError(f"{key}: expected a number, a switch or text, got {type(value).__name__}")
    if isinstance(value, int) and abs(value) > LARGEST:
        raise InputError(f"{key}: {value} is too large; the limit is {LARGEST}")
    return value


def as_word(value: Any) -> str:
    """A plain value as a command or a spec has it."""
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def _scalar(value: Any) -> Any:
    """Python's own number for one of numpy's or PyTorch's, and an int for 4.0 or 1e6."""
    if hasattr(value, "item") and math.prod(getattr(value, "shape", ())) == 1:
        value = value.item()
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) <= 2**EXACT_BITS
    return int(value) if is_whole else value
