from typing import Any, Literal, SupportsIndex

from numpy.typing import ArrayLike, NDArray

from qubic._agents import Entrant
from qubic._arrays import Floats, Mask
from qubic._context import Context
from qubic._evaluators import Evaluator

version: str

class InputError(ValueError):
    """An argument, a file or an evaluator's answer is wrong. The message says how."""

class Game:
    """The rules of a named game or a grid, such as "connect-four" or "grid:5x4,line=4"."""

    def __init__(self, name: str = "qubic") -> None: ...
    @property
    def name(self) -> str: ...
    @property
    def move_count(self) -> int:
        """The length of a row of logits. A move's index is its cell's, also under gravity."""
    @property
    def shape(self) -> tuple[int, ...]:
        """Layers, rows and columns, with the cubes before them in four dimensions."""
    @property
    def gravity(self) -> bool: ...
    @property
    def wild(self) -> bool: ...
    @property
    def lines(self) -> list[list[int]]:
        """The cells of each line, by their index."""
    def position(self, text: str = "") -> Position:
        """Reads a position, a list of moves from the empty board, or a position and then moves."""
    def position_from(self, planes: ArrayLike) -> Position:
        """The position of one row of planes, as an evaluator or `load_positions` has them."""
    def move_name(self, index: SupportsIndex) -> str:
        """The name of the move at an index of the logits, such as their argmax."""

class Position:
    """Immutable and hashable. `str` gives its notation, and `repr` its board too."""

    def __init__(self, game: Game, text: str = "") -> None: ...
    @property
    def game(self) -> Game: ...
    @property
    def ply(self) -> int: ...
    @property
    def mover(self) -> Literal["x", "o"]: ...
    @property
    def outcome(self) -> Literal["win", "draw", "loss"] | None:
        """For the side to move, if the game is over."""
    @property
    def planes(self) -> Floats:
        """Its one row of planes, also if the game is over."""
    def board(self) -> str:
        """The board as the console draws it."""
    def legal_moves(self) -> list[str]: ...
    def play(self, move: str) -> Position: ...
    def move_index(self, move: str) -> int: ...
    def arrays(self) -> tuple[Floats, Mask]:
        """A batch of one for an evaluator: (planes, legal)."""

class Model:
    @staticmethod
    def shipped(game: Game, folder: str, /) -> Model: ...
    @staticmethod
    def load(path: str, /) -> Model: ...
    @staticmethod
    def untrained(game: Game, width: int, blocks: int, seed: int, /) -> Model: ...
    @property
    def game(self) -> Game: ...
    def weights(self) -> dict[str, Floats]: ...
    def save_with(self, weights: dict[str, Floats], path: str, /) -> None: ...
    def evaluate(self, planes: Floats, rounded: bool, /) -> tuple[Floats, Floats]: ...
    def legal_moves(self, planes: Floats, /) -> Mask: ...
    def vocabulary(self) -> tuple[list[list[int]], list[int], list[float]]: ...
    def cells_above(self) -> list[int]: ...
    def marks_to_choose_from(self) -> int: ...
    def stack_height(self) -> int: ...
    def head_start(self) -> float: ...
    def neighbourhoods(self) -> list[list[int]]: ...

class LoadedAgent:
    def __init__(self, context: Context, game: Game, spec: str, /) -> None: ...
    def new_game(self, seed: int, /) -> None: ...
    def choose(self, context: Context, at: Position, /) -> str: ...

def stored_weights(path: str, iteration: int | None, /) -> tuple[bytes, bytes, int] | Model: ...
def publish_onnx(path: str, model: bytes, /) -> None: ...
def serve(context: Context, game: Game, agent: str | Entrant, seed: int, /) -> None: ...
def options_of(operation: str, /) -> list[tuple[str, str, bool]]:
    """Each option's keyword and help, and whether it is a switch."""

def perform(
    context: Context,
    operation: str,
    operands: list[str],
    options: dict[str, list[str | Entrant]],
    config_keys: dict[str, Any],
    /,
) -> str: ...
def choose_move(context: Context, at: Position, agent: str | Entrant, seed: int, /) -> str: ...
def self_play(
    context: Context,
    game: Game,
    evaluate: Evaluator,
    keys: dict[str, Any],
    iteration: int,
    threads: int | None,
    out: str | None,
    /,
) -> str: ...
def load_positions(
    context: Context, paths: list[str], outcome_weight: float, symmetry_seed: int | None, /
) -> dict[str, NDArray[Any]]: ...
