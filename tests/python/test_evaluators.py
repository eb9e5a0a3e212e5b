import numpy as np
import pytest

import qubic
from conftest import uniform

GAMES = ["connect-four", "qubic", "tic-tac-toe:wild"]


def softmax(logits):
    powers = np.exp(logits - logits.max(1, keepdims=True))
    return powers / powers.sum(1, keepdims=True)


def masked(values, legal):
    return np.where(legal, values, -np.inf)


def evaluator(head):
    """`head` makes the policy from random logits and the legal moves."""
    rng = np.random.default_rng(1)
    return lambda planes, legal: (
        head(rng.normal(size=legal.shape), legal),
        uniform(planes, legal)[1],
    )


def play(game, evaluate, **keys):
    return qubic.self_play(game, evaluate, games=4, simulations=8, seed=1, **keys)


PROBABILITIES = {
    "over all moves": lambda logits, legal: softmax(logits),
    "over legal moves": lambda logits, legal: softmax(masked(logits, legal)),
    "then zeroed": lambda logits, legal: softmax(logits) * legal,
    "then masked": lambda logits, legal: masked(softmax(logits), legal),
    "in half precision": lambda logits, legal: softmax(logits).astype(np.float16),
    "nearly uniform": lambda logits, legal: softmax(logits / 1000),
}
LOGITS = {
    "plain": lambda logits, legal: logits,
    "small": lambda logits, legal: masked(logits / 10, legal),
    "small and positive": lambda logits, legal: masked(abs(logits) / 1000, legal),
    "between 0 and 1": lambda logits, legal: 1 / (1 + np.exp(logits)),
    "logs of probabilities": lambda logits, legal: np.log(softmax(logits)),
    "uniform probabilities": lambda logits, legal: legal / legal.sum(1, keepdims=True),
    "the mask itself": lambda logits, legal: legal,
    "far below zero": lambda logits, legal: logits - 1e5,
    "a bonus": lambda logits, legal: np.eye(legal.shape[1])[len(legal) * [4]],
    "the lowest double": lambda logits, legal: np.where(legal, logits, np.finfo(float).min),
}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("head", PROBABILITIES)
def test_probabilities_are_not_taken_for_logits(game, head):
    evaluate = evaluator(PROBABILITIES[head])
    with pytest.raises(qubic.InputError, match="got probabilities"):
        play(game, evaluate)
    with pytest.raises(qubic.InputError, match="got probabilities"):
        qubic.choose_move(qubic.Game(game).position(), qubic.search_agent(evaluate), seed=1)


def test_a_one_hot_choice_is_not_taken_for_logits():
    def one_hot(logits, legal):
        return np.eye(legal.shape[1])[masked(logits, legal).argmax(1)]

    with pytest.raises(qubic.InputError, match="got probabilities"):
        play("connect-four", evaluator(one_hot))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("head", LOGITS)
def test_logits_are_not_taken_for_probabilities(game, head):
    assert play(game, evaluator(LOGITS[head]))["games"] == 4


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("mask", [-np.inf, -1e9, -1e4])
def test_an_inverted_mask_is_refused(game, mask):
    with pytest.raises(qubic.InputError, match="mask the legal moves"):
        play(game, evaluator(lambda logits, legal: np.where(legal, mask, logits)))


class OnADevice:
    """As an array of CuPy's."""

    def __init__(self, array):
        self.array = array

    def __array__(self, dtype=None, copy=None):
        raise TypeError("Implicit conversion to a NumPy array is not allowed.")

    def get(self):
        return self.array


def test_arrays_that_must_be_fetched_from_their_device_are():
    fetched = play("connect-four", lambda *batch: [OnADevice(part) for part in uniform(*batch)])
    assert fetched["evaluations"] == play("connect-four", uniform)["evaluations"]


def test_a_masked_array_keeps_its_mask():
    def all_but_the_last(logits, legal):
        return np.ma.array(logits, mask=np.broadcast_to(np.arange(64) < 63, legal.shape))

    agent = qubic.search_agent(evaluator(all_but_the_last), 0)
    assert qubic.choose_move(qubic.Game().position("112 123"), agent, seed=1) == "444"
