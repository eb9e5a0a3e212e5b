import functools
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch import nn

import qubic

torch.set_num_threads(1)
GAME = qubic.Game("tic-tac-toe")


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(1)
        self.body = nn.Sequential(nn.Flatten(), nn.Linear(18, 12), nn.BatchNorm1d(12), nn.Dropout())

    def forward(self, planes, legal):
        outputs = self.body(planes)
        return outputs[:, :9].masked_fill(~legal, -1e4), outputs[:, 9:].softmax(1)


class ArrayNetwork(Network):
    def forward(self, planes, legal):
        self.had_gradients = torch.is_grad_enabled()
        return super().forward(torch.from_numpy(planes), torch.from_numpy(legal))


def through(network, planes, legal):
    return network(torch.from_numpy(planes), torch.from_numpy(legal))


class Holder:
    def __init__(self, network):
        self.network, self.learner = network, Network()

    @torch.no_grad()
    def evaluate(self, planes, legal):
        return through(self.network, planes, legal)

    def __call__(self, planes, legal):
        return self.evaluate(planes, legal)


EVALUATORS = {
    "module": lambda network: network,
    "closure": lambda network: lambda *batch: through(network, *batch),
    "global": lambda network: eval("lambda *batch: f(net, *batch)", {"f": through, "net": network}),
    "partial": lambda network: functools.partial(through, network),
    "method": lambda network: Holder(network).evaluate,
    "object": Holder,
}


def games_of(evaluate):
    qubic.self_play(GAME, evaluate, games=4, simulations=8, seed=1, out="shard.h5")
    return qubic.load_positions("shard.h5")["policy"].tolist()


def modes_of(network):
    return [layer.training for layer in network.modules()]


@pytest.mark.parametrize("form", EVALUATORS)
def test_a_module_plays_in_eval_mode_and_gets_its_modes_back(form):
    network = Network()
    network.body[1].eval()
    modes = modes_of(network)
    expected = games_of(functools.partial(through, Network().eval()))
    assert games_of(EVALUATORS[form](network)) == expected
    assert modes_of(network) == modes
    assert network.body[2].num_batches_tracked == 0


def test_a_function_agents_module_plays_in_eval_mode():
    network = Network()

    def greedy(position):
        return GAME.move_name(through(network, *position.arrays())[0].argmax())

    assert qubic.choose_move(GAME.position(), greedy) in GAME.position().legal_moves()
    assert all(modes_of(network))


def test_a_module_that_the_evaluator_does_not_name_is_left_in_training():
    holder, seen = Holder(Network()), []
    holder.network.register_forward_hook(lambda *_: seen.append(holder.learner.training))
    games_of(holder)
    assert set(seen) == {True}


def test_a_module_may_take_arrays_and_keeps_no_gradients():
    network = ArrayNetwork()
    assert games_of(network) == games_of(Network())
    assert not network.had_gradients


@pytest.mark.parametrize("dtype", [torch.double, torch.bfloat16])
def test_a_module_is_given_tensors_of_its_own_type(dtype):
    assert games_of(Network().to(dtype))


def test_an_exception_gives_a_module_its_mode_back():
    network = Network()
    with pytest.raises(RuntimeError, match="shapes"):
        qubic.self_play("qubic", network, seed=1)
    assert all(modes_of(network))


def test_a_shared_module_stays_in_eval_mode_until_its_last_caller_is_done():
    network, entered, other_is_done = Network(), threading.Event(), threading.Event()

    def waiting(*batch):
        entered.set()
        other_is_done.wait()
        assert not any(modes_of(network))
        return through(network, *batch)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(qubic.choose_move, GAME.position(), qubic.search_agent(waiting, 0))
        entered.wait()
        try:
            games_of(network)
        finally:
            other_is_done.set()
        first.result()
    assert all(modes_of(network))
