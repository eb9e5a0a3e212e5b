"""Games, agents, training and proofs for 3D tic-tac-toe and its relatives.

docs/python.md is the guide. `qubic.torch` needs PyTorch, and `qubic.envs` Gymnasium.
"""

import importlib
from types import ModuleType

from qubic import _processor  # noqa: F401 - It must come before any other native code.
from qubic._agents import Agent, Entrant, function_agent, search_agent
from qubic._commands import (
    analyze,
    audit,
    book,
    choose_move,
    grade,
    inspect,
    leaderboard,
    perft,
    positions,
    puzzle,
    report,
    review,
    serve,
    solve,
    tournament,
    verify,
    web,
)
from qubic._evaluators import Evaluator
from qubic._learning import line_network, load_positions, self_play
from qubic._native import Game, InputError, Position
from qubic._native import version as __version__
from qubic._training import sweep, train

__all__ = [
    "Agent",
    "Entrant",
    "Evaluator",
    "Game",
    "InputError",
    "Position",
    "__version__",
    "analyze",
    "audit",
    "book",
    "choose_move",
    "function_agent",
    "grade",
    "inspect",
    "leaderboard",
    "line_network",
    "load_positions",
    "perft",
    "positions",
    "puzzle",
    "report",
    "review",
    "search_agent",
    "self_play",
    "serve",
    "solve",
    "sweep",
    "tournament",
    "train",
    "verify",
    "web",
]


def __getattr__(name: str) -> ModuleType:
    if name in ("envs", "torch"):  # On first use: what they need is slow to load, or absent.
        return importlib.import_module(f"qubic.{name}")
    raise AttributeError(f"module 'qubic' has no attribute {name!r}")
