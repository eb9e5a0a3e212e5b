import copy
import io
from pathlib import Path

import numpy as np
import pytest
import torch

import qubic
from conftest import ROOT, command, uniform

torch.set_num_threads(1)
CONNECT_FOUR = qubic.Game("connect-four")


def positions_of(game):
    qubic.self_play(game, uniform, games=6, simulations=4, threats=False, seed=1, out="shard.h5")
    return qubic.load_positions("shard.h5")


@pytest.mark.parametrize(
    "model",
    [
        "models/qubic.h5",
        "models/connect-four.h5",
        "models/tic-tac-pro.h5",
        "models/gomoku.h5",
        "tests/data/formats/run-1",
        None,
    ],
)
def test_the_module_computes_what_the_search_does_and_saves_the_same_weights(model):
    module = (
        qubic.torch.load(ROOT / model)
        if model
        else qubic.torch.untrained("tic-tac-toe:wild", seed=1)
    )
    qubic.torch.save(copy.deepcopy(module), "saved.h5")
    data = positions_of(module.game)
    batch = data["planes"], data["legal"]
    (logits, chances), (native_logits, native_chances) = (
        module(*batch),
        qubic.line_network("saved.h5", rounded=False)(*batch),
    )
    np.testing.assert_allclose(chances.detach(), native_chances, atol=1e-4)
    np.testing.assert_allclose(
        logits.detach().softmax(1), torch.tensor(native_logits).softmax(1), atol=1e-4
    )
    if model:
        assert command("inspect", "saved.h5")["hash"] == command("inspect", ROOT / model)["hash"]


def test_what_pytorch_learns_is_what_the_saved_model_plays():
    module = qubic.torch.untrained("tic-tac-toe", seed=1)
    empty = module.game.position()
    optimiser = torch.optim.Adam(module.parameters(), 0.02)
    for _ in range(40):
        optimiser.zero_grad()
        (-module(*empty.arrays())[0].log_softmax(1)[0, empty.move_index("12")]).backward()
        optimiser.step()
    qubic.torch.save(module, "edges.h5")
    for agent in "model:file=edges.h5,sims=0", qubic.search_agent(module, 0):
        assert qubic.choose_move(empty, agent, seed=1) in ["12", "21", "23", "32"]


def test_diverged_weights_are_not_saved():
    module = qubic.torch.untrained("cube3")
    next(module.parameters()).data.fill_(torch.nan)
    with pytest.raises(ValueError, match="NaN"):
        qubic.torch.save(module, "model.h5")
    assert not Path("model.h5").exists()


@pytest.mark.parametrize(
    "game",
    ["score-four", "grid:9x9,line=6", "grid:4x12,line=4,gravity", "grid:6x6,line=4,gravity,wild"],
)
def test_the_module_sees_any_board_as_the_search_does(game):
    module = qubic.torch.untrained(game, seed=1)
    generator = torch.Generator().manual_seed(1)
    for weights in module.parameters():
        weights.data.normal_(0, 0.1, generator=generator)
    qubic.torch.save(module, "saved.h5")
    data = positions_of(game)
    batch, legal = (data["planes"], data["legal"]), data["legal"]
    ours, native = module(*batch), qubic.line_network("saved.h5", rounded=False)(*batch)
    np.testing.assert_allclose(ours[0].detach().numpy()[legal], native[0][legal], atol=1e-3)
    np.testing.assert_allclose(ours[1].detach(), native[1], atol=1e-4)


def traced(module, batch):
    stored = io.BytesIO()
    torch.jit.save(torch.jit.trace(module, batch), stored)
    return torch.jit.load(io.BytesIO(stored.getvalue()))


def exported(module, batch):
    rows = {0: torch.export.Dim("rows")}
    return torch.export.export(module, batch, dynamic_shapes=(rows, rows)).module()


def compiled(module, batch):
    return torch.compile(module, backend="eager", fullgraph=True)


@pytest.mark.filterwarnings("ignore:.*torch.jit.*deprecated")
@pytest.mark.parametrize(
    "record", [traced, exported, compiled] if torch.__version__ >= "2.3" else [traced]
)
def test_a_recorded_module_depends_on_the_board_and_is_an_evaluator(record):
    module = qubic.torch.load(CONNECT_FOUR)
    data = positions_of(CONNECT_FOUR)
    planes, legal = torch.from_numpy(data["planes"]), torch.from_numpy(data["legal"])
    recorded = record(module, (planes[:2], legal[:2]))
    torch.testing.assert_close(recorded(planes, legal), module(planes, legal))
    position = CONNECT_FOUR.position("4453")
    ours, theirs = (qubic.search_agent(each, 10) for each in (module, recorded))
    assert qubic.choose_move(position, ours, seed=1) == qubic.choose_move(position, theirs, seed=1)


# PyTorch 1 cannot multiply halves on a processor.
@pytest.mark.parametrize(
    "dtype", [torch.bfloat16, torch.double, *([torch.half] if torch.__version__ >= "2.3" else [])]
)
def test_the_module_works_at_any_precision(dtype):
    data = positions_of(CONNECT_FOUR)
    batch = data["planes"], data["legal"]
    module = qubic.torch.load(CONNECT_FOUR)
    expected = module(*batch)[0].softmax(1)
    logits, _ = module.to(dtype)(*batch)
    torch.testing.assert_close(logits.softmax(1).float(), expected, atol=0.1, rtol=0)
    assert (logits.log_softmax(1) * torch.from_numpy(data["policy"])).isfinite().all()
    qubic.self_play(CONNECT_FOUR, module, games=2, simulations=2, seed=1)


@pytest.mark.parametrize("shift", [-1e6, 0, 1e6])
def test_the_mask_lies_below_logits_that_have_drifted(shift):
    logits = qubic.torch.masked(torch.zeros(1, 3) + shift, [[True, False, True]])
    assert logits.softmax(1).tolist() == [[0.5, 0, 0.5]]


def test_both_networks_take_flipped_views_and_tensors_with_gradients():
    planes, legal = CONNECT_FOUR.position("4453").arrays()
    mirrored = planes[..., ::-1], legal.reshape(6, 7)[:, ::-1].reshape(1, 42)
    tensors = torch.tensor(planes, dtype=torch.bfloat16, requires_grad=True), torch.tensor(legal)
    for network in qubic.torch.load(CONNECT_FOUR), qubic.line_network(CONNECT_FOUR):
        expected = network(planes, legal)[1].tolist()
        for batch in mirrored, tensors:
            np.testing.assert_allclose(network(*batch)[1].tolist(), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda planes, legal: (planes, ~legal), "True where a move may be played"),
        (lambda planes, legal: (planes, legal[:, :1]), "legal of shape"),
        (lambda planes, legal: (planes[0], legal), "planes of shape"),
        (lambda planes, legal: (2 * planes - 1, legal), "planes of 0 and 1"),
    ],
)
def test_the_module_refuses_a_wrong_batch(spoil, cause):
    with pytest.raises(qubic.InputError, match=cause):
        qubic.torch.load(CONNECT_FOUR)(*spoil(*CONNECT_FOUR.position("44").arrays()))


@pytest.mark.skipif(torch.__version__ < "2.3", reason="it needs the meta device's operations")
def test_the_module_never_fetches_a_batch_from_its_device():
    # Tensors on this device have shapes and no values.
    batch = (torch.from_numpy(each).to("meta") for each in CONNECT_FOUR.position().arrays())
    logits, chances = qubic.torch.load(CONNECT_FOUR).to("meta")(*batch)
    assert (logits.is_meta, logits.shape, chances.shape) == (True, (1, 42), (1, 3))


def test_an_untrained_network_follows_pytorchs_seed():
    def weights():
        return torch.nn.utils.parameters_to_vector(qubic.torch.untrained("cube3").parameters())

    torch.manual_seed(1)
    first, second = weights(), weights()
    torch.manual_seed(1)
    assert torch.equal(weights(), first)
    assert not torch.equal(first, second)
