"""Games, agents, training and proofs for 3D tic-tac-toe and its relatives.

docs/python.md is the guide. `qubic.torch` needs PyTorch, and nothing else does.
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
    solve,
    sweep,
    tournament,
    train,
    verify,
    web,
)
from qubic._evaluators import Evaluator
from qubic._learning import line_network, load_positions, self_play
from qubic._native import Game, InputError, Position
from qubic._native import version as __version__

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
    "solve",
    "sweep",
    "tournament",
    "train",
    "verify",
    "web",
]


def __getattr__(name: str) -> ModuleType:
    if name == "torch":  # On first use, since PyTorch is slow to load and may be absent.
        return importlib.import_module("qubic.torch")
    raise AttributeError(f"module 'qubic' has no attribute {name!r}")
