import copy

import pytest
import torch

import qubic
from conftest import first_legal

checker = pytest.importorskip("gymnasium.utils.env_checker")


@pytest.mark.filterwarnings("error", "ignore:.*not having a spec")
@pytest.mark.parametrize(
    ("game", "opponent"),
    [("connect-four", "level:n=3"), ("qubic", "random"), ("tic-tac-toe:wild", first_legal)],
)
def test_gymnasiums_own_check_passes(game, opponent):
    checker.check_env(qubic.envs.Gym(game, opponent=opponent, render_mode="ansi"))


@pytest.mark.parametrize(
    ("game", "seat", "moves", "reward"),
    [
        ("tic-tac-toe", "first", ["31", "32", "33"], 1),
        ("tic-tac-toe", "second", ["31", "32"], -1),
        ("tic-tac-toe:misere", "first", ["31", "32", "33"], -1),
        ("tic-tac-toe", "first", ["12", "21", "23", "31", "33"], 0),
    ],
)
def test_the_reward_and_the_last_observation_are_the_learners(game, seat, moves, reward):
    env = qubic.envs.Gym(game, first_legal, seat=seat)
    env.reset(seed=1)
    cells = [env.game.position().move_index(move) for move in moves]
    *earlier, (planes, last_reward, is_over, _, info) = [env.step(cell) for cell in cells]
    assert all(step[1:3] == (0, False) for step in earlier)
    assert (last_reward, is_over, info["action_mask"].any()) == (reward, True, False)
    assert planes[0].flatten().nonzero()[0].tolist() == cells


def test_the_mask_has_the_legal_moves_and_any_other_loses():
    env = qubic.envs.Gym("connect-four", "threat", seat="first")
    _, info = env.reset(seed=1)
    assert info["action_mask"].sum() == 7
    twin = copy.deepcopy(env)
    assert not twin.step(env.action_space.sample(info["action_mask"]))[2]
    _, reward, is_over, _, info = env.step(torch.tensor(info["action_mask"]).argmin())
    assert (reward, is_over, info["illegal_move"]) == (-1, True, True)
