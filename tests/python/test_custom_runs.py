import functools
import json
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
import torch

import networks
import qubic
from conftest import PROGRAM, ROOT, command
from networks import QUICK, Small, small, train

torch.set_num_threads(1)


def weights_hash(run):
    return qubic.inspect(f"{run}/model.h5")["hash"]


def assert_same_weights(one, other):
    torch.testing.assert_close(one.state_dict(), other.state_dict(), rtol=0, atol=0)


def test_a_module_gets_an_ordinary_run_and_ends_with_its_weights():
    network = small().eval()
    result = train(network)
    assert [rated["iteration"] for rated in result["ratings"]] == [0, 1, 3]
    assert "It scored" in " ".join(result["verdict"])
    assert "qubic.serve" in result["play"]
    assert not any(layer.training for layer in network.modules())
    assert network.body[2].num_batches_tracked > 0
    assert_same_weights(qubic.torch.restore(Small(), "run"), network)
    assert_same_weights(qubic.torch.restore(Small(), "run", iteration=0), small())

    inspected = command("inspect", "run")
    assert (inspected["architecture"], inspected["problems"]) == ("custom", [])
    assert inspected["weights"] == sum(each.numel() for each in network.state_dict().values())
    command("report", "run")
    assert "network.width" not in Path("run/report.html").read_text()
    with pytest.raises(qubic.InputError, match="no model of iteration 2"):
        qubic.torch.restore(Small(), "run", iteration=2)


def test_killed_at_five_moments_a_run_ends_with_the_same_weights():
    script = [sys.executable, networks.__file__]
    subprocess.run([*script, "whole"], check=True)
    rng, metrics = random.Random(1), Path("killed/metrics.jsonl")
    for rows in sorted(rng.sample(range(1, 30), 5)):
        with subprocess.Popen([*script, "killed"]) as process:
            while process.poll() is None and not (
                metrics.exists() and metrics.read_text().count("\n") >= rows
            ):
                time.sleep(0.002)
            time.sleep(rng.uniform(0, 0.02))
            process.kill()
    subprocess.run([*script, "killed"], check=True)
    assert weights_hash("killed") == weights_hash("whole")


def test_ones_own_optimiser_and_loss_are_used_and_resumed():
    def run(out, stop_at=None):
        network, seen = small(), []

        def loss(logits, chances, batch):
            seen.append(optimiser.state_dict()["state"] != {})
            if Path(out, f"models/{stop_at:06}.h5" if stop_at else "never").exists():
                raise KeyboardInterrupt
            return qubic.torch.losses(logits, chances, batch)[0]

        optimiser = torch.optim.SGD(network.parameters(), 0.05, momentum=0.9)
        train(network, out, optimiser=optimiser, loss=loss)
        assert optimiser.param_groups[0]["lr"] == 0.05
        return network, seen[0] and seen[1]

    whole, began_with_momentum = run("whole")
    assert not began_with_momentum
    # With no loss of the value, its rows stay as they began.
    assert torch.equal(whole.body[5].weight[9:], small().body[5].weight[9:])
    assert "learning_rate = 0.05" in Path("whole/config.toml").read_text()
    with pytest.raises(KeyboardInterrupt):
        run("stopped", stop_at=1)
    resumed, began_with_momentum = run("stopped")
    assert began_with_momentum
    assert_same_weights(resumed, whole)


def test_a_run_is_sized_by_time_and_trained_further_by_its_own_advice():
    network = small()
    first = qubic.train("tic-tac-toe", network=network, duration="1s", evaluation={"games": 0})
    assert first["model"] == "runs/tic-tac-toe-small/model.h5"
    assert [match["games"] for match in first["tournament"]["matches"]] == [100, 100]
    assert eval(first["train_further"])["iterations"] > first["iterations"]


@pytest.mark.parametrize(
    ("network", "keys", "cause"),
    [
        (small(8), {}, r"'body.1.weight' is of shape \(16, 18\) there"),
        (small(), {"name": "other"}, "network.name"),
        (small(), {"optimiser": functools.partial(torch.optim.SGD, lr=0.1)}, "cannot become"),
        (None, {}, "cannot become"),
    ],
)
def test_a_run_refuses_another_network_or_optimiser(network, keys, cause):
    train(small(), iterations=1)
    before = weights_hash("run")
    with pytest.raises(qubic.InputError, match=cause):
        train(network, iterations=2, **keys)
    assert weights_hash("run") == before


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"also_games": ["cube3"]}, "one game"),
        ({"start_from": "general"}, "qubic.torch.restore"),
        ({"drill": {"rounds": 2}}, "drill.rounds"),
        ({"optimiser": torch.optim.SGD(small().parameters(), 0.1)}, "not the network's"),
    ],
)
def test_what_a_module_cannot_do_is_refused_before_a_run_begins(keys, cause):
    with pytest.raises(qubic.InputError, match=cause):
        train(small(), **keys)
    assert not Path("run").exists()


def test_a_run_refuses_other_settings_of_its_optimiser():
    def adam(**settings):
        return functools.partial(torch.optim.Adam, **settings)

    train(small(), iterations=1, optimiser=adam(betas=(0.8, 0.9)))
    with pytest.raises(qubic.InputError, match=r"has betas=\(0.8, 0.9\)"):
        train(small(), iterations=2, optimiser=adam())


def test_a_module_whose_copies_call_the_original_is_refused():
    network = small()
    forward = network.forward
    network.forward = lambda planes, legal: forward(planes, legal)
    with pytest.raises(qubic.InputError, match="the original's weights"):
        train(network)


@pytest.mark.skipif(torch.__version__ < "2.3", reason="it needs torch.compile")
def test_weights_have_the_same_names_in_a_compiled_part():
    network = small()
    network.body = torch.compile(network.body, backend="eager")
    train(network, iterations=0)
    assert_same_weights(qubic.torch.restore(Small(), "run"), small())


def test_a_wrong_loss_leaves_no_run_behind():
    with pytest.raises(qubic.InputError, match="a tensor of one number"):
        train(small(), loss=qubic.torch.losses)
    assert not Path("run").exists()


def test_a_grid_is_named_like_any_game():
    result = qubic.train("grid:3x3,line=3,misere", network=small(), **QUICK | {"iterations": 1})
    assert "misere" in result["game"]


def test_a_sweep_refuses_one_module_for_all_its_seeds():
    network = small()
    with pytest.raises(qubic.InputError, match="a new module at each call"):
        qubic.sweep("tic-tac-toe", networks={"one": lambda: network}, out="sweep", **QUICK)


def test_a_module_is_no_agent_without_a_search():
    with pytest.raises(TypeError, match="search_agent"):
        qubic.serve(small(), "tic-tac-toe")


def test_a_module_that_answers_wrongly_leaves_no_run_behind():
    network = small()
    network.body[5] = torch.nn.Linear(16, 11)
    with pytest.raises(qubic.InputError, match="chances of shape"):
        train(network)
    assert not Path("run").exists()


def test_a_loss_that_diverges_keeps_the_last_good_weights():
    with pytest.raises(RuntimeError, match="diverged in iteration 1"):
        train(small(), loss=lambda logits, chances, batch: logits.sum() * torch.nan)
    assert_same_weights(qubic.torch.restore(Small(), "run"), small())


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["train", "run"], "qubic.train"),
        (["tournament", "--agent", "model:file=run", "--agent", "random"], "qubic.serve"),
    ],
)
def test_a_command_that_needs_the_module_says_how_to_bring_it(words, advice):
    train(small(), iterations=0)
    finished = subprocess.run([PROGRAM, *words], capture_output=True, text=True)
    assert finished.returncode == 2
    assert advice in finished.stderr


def test_the_first_stored_run_of_a_module_opens_and_goes_on():
    shutil.copytree(ROOT / "tests/data/formats/run-custom-1", "run")
    assert qubic.inspect("run")["problems"] == []
    network = qubic.torch.restore(Small(4), "run")
    assert network.body[2].num_batches_tracked > 0
    assert qubic.train("run", network=network, iterations=2)["iterations"] == 2


def test_a_sweep_compares_modules_with_ours_and_trains_nothing_twice():
    def sweep():
        choices = {"plain": Small, "of the game": lambda game: Small(game.move_count), "ours": None}
        return qubic.sweep("tic-tac-toe", networks=choices, seeds=2, out="sweep", **QUICK)

    result = sweep()
    names = [group["settings"]["network.name"] for group in result["groups"]]
    assert (names, len(result["matches"])) == (["plain", "of the game", "ours"], 3)
    runs = [run for group in result["groups"] for run in group["runs"]]
    assert [qubic.inspect(run)["architecture"] for run in runs[::2]] == [*2 * ["custom"], "lines-3"]
    assert len({qubic.inspect(f"{run}/models/000000.h5")["hash"] for run in runs}) == 6
    metrics = [Path(run, "metrics.jsonl").read_text() for run in runs]
    sweep()
    assert [Path(run, "metrics.jsonl").read_text() for run in runs] == metrics


def test_the_seeds_of_a_timed_sweep_share_their_iterations():
    keys = {"duration": "1s", "evaluation": QUICK["evaluation"], "seeds": 2, "out": "sweep"}
    [group] = qubic.sweep("tic-tac-toe", networks={"small": Small}, **keys)["groups"]
    ends = [Path(run, "metrics.jsonl").read_text().splitlines()[-1] for run in group["runs"]]
    assert json.loads(ends[0])["iteration"] == json.loads(ends[1])["iteration"]
    [again] = qubic.sweep("tic-tac-toe", networks={"small": Small}, **keys)["groups"]
    assert again == group
