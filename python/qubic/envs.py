"""A game against any agent, as a Gymnasium environment."""

import operator
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np

from qubic import _native
from qubic._agents import Agent, as_entrant
from qubic._arrays import Floats, Mask
from qubic._context import Context, as_game
from qubic._native import Game, InputError, Position

Info = dict[str, Any]
REWARDS = {"win": 1.0, "draw": 0.0, "loss": -1.0, None: 0.0}


class Gym(gymnasium.Env[Floats, np.int64]):
    """An observation is planes, with the learner's marks first, and an action is a move's index.

    The reward comes at the end: 1 for a win, 0 for a draw and -1 for a loss. An illegal move loses.
    `info` has `action_mask`, which is 1 for each legal move, and the `position`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 - Gymnasium's name.

    def __init__(
        self,
        game: Game | str,
        opponent: Agent = "heuristic",
        *,
        seat: Literal["first", "second", "random"] = "random",
        render_mode: str | None = None,
    ) -> None:
        if seat not in ("first", "second", "random"):
            raise InputError(f"seat: expected first, second or random, got {seat!r}")
        if render_mode not in (None, "ansi"):
            raise InputError(f"render_mode: expected 'ansi' or None, got {render_mode!r}")
        self.game, self.seat, self.render_mode = as_game(game), seat, render_mode
        self.position = self.game.position()
        self.action_space = gymnasium.spaces.Discrete(self.game.move_count)
        self.observation_space = gymnasium.spaces.Box(0, 1, self.position.planes.shape, np.float32)
        self._opponent = _Opponent(self.game, opponent)
        self._parity = 0  # Of the plies at which the learner moves.
        self._is_over = True

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._opponent.new_game(int(self.np_random.integers(2**62)))
        is_second = (
            self.np_random.random() < 0.5 if self.seat == "random" else self.seat == "second"
        )
        self.position, self._parity, self._is_over = self.game.position(), int(is_second), False
        if is_second:
            self.position = self._opponent.reply(self.position)
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Floats, float, bool, bool, Info]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over, or has not begun; call reset")
        index = operator.index(action)
        if not 0 <= index < self.game.move_count:
            raise InputError(f"expected an index below {self.game.move_count}, got {action!r}")
        if not self.action_masks()[index]:
            self._is_over = True
            return self._observation(), -1.0, True, False, self._info() | {"illegal_move": True}
        self.position = self.position.play(self.game.move_name(index))
        if self.position.outcome is None:
            self.position = self._opponent.reply(self.position)
        self._is_over = self.position.outcome is not None
        reward = REWARDS[self.position.outcome]
        if not self._is_learners_turn():
            reward = 0 - reward
        return self._observation(), reward, self._is_over, False, self._info()

    def action_masks(self) -> Mask:
        """Whether each move is legal. Libraries that mask actions look for this name."""
        if self._is_over:
            return np.zeros(self.game.move_count, bool)
        return np.asarray(self.position.arrays()[1][0])

    def render(self) -> Any:
        return self.position.board() if self.render_mode == "ansi" else None

    def _is_learners_turn(self) -> bool:
        return self.position.ply % 2 == self._parity

    def _observation(self) -> Floats:
        planes = self.position.planes
        return planes if self.game.wild or self._is_learners_turn() else planes[::-1].copy()

    def _info(self) -> Info:
        return {"action_mask": self.action_masks().astype(np.int8), "position": self.position}


class _Opponent:
    """A spec's agent is loaded once, and again in a copy."""

    def __init__(self, game: Game, agent: Agent, seed: int = 0) -> None:
        self._game, self._agent, self._context = game, agent, Context(progress=False)
        entrant = as_entrant(agent)
        is_spec = isinstance(entrant, str)
        self._loaded = _native.LoadedAgent(self._context, game, str(entrant)) if is_spec else None
        self.new_game(seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Opponent, (self._game, self._agent, self._seed)

    def new_game(self, seed: int) -> None:
        self._seed = seed
        if self._loaded is not None:
            self._loaded.new_game(seed)

    def reply(self, position: Position) -> Position:
        if self._loaded is not None:
            return position.play(self._loaded.choose(self._context, position))
        entrant = as_entrant(self._agent)
        return position.play(_native.choose_move(self._context, position, entrant, self._seed))
