from pathlib import Path

import numpy as np
import pytest

import qubic
from conftest import ROOT, TINY, command, uniform


@pytest.mark.parametrize(
    ("game", "batch"), [("qubic", 5), ("tic-tac-pro", 1), ("tic-tac-toe:wild", 64)]
)
def test_with_the_line_network_the_games_are_native_self_plays(game, batch):
    qubic.train(TINY, game=game, iterations=1, seed=7, out="run", storage={"move_values": True})
    network = qubic.line_network("run/models/000000.h5")
    qubic.self_play(game, network, games=12, simulations=16, batch=batch, seed=7, out="ours.h5")
    for number in range(1, 13):
        assert command("inspect", "ours.h5", "--number", number) == command(
            "inspect", "run/games/000001.h5", "--number", number
        )
    np.testing.assert_equal(qubic.load_positions("ours.h5"), qubic.load_positions("run"))


def test_without_a_seed_games_are_new_and_the_returned_seed_repeats_them():
    def play(out, **seed):
        played = qubic.self_play("connect-four", uniform, games=8, simulations=4, out=out, **seed)
        return played, qubic.load_positions(out)["planes"].tobytes()

    (played, first), (_, second) = play("first.h5"), play("second.h5")
    assert first != second
    assert play("again.h5", seed=played["seed"])[1] == first


def test_without_a_seed_symmetric_forms_are_new():
    qubic.self_play("qubic", uniform, games=4, simulations=4, seed=1, out="shard.h5")

    def turned(**seed):
        return qubic.load_positions("shard.h5", symmetries=True, **seed)["planes"].tobytes()

    assert turned() != turned()
    assert turned(seed=1) == turned(seed=1)


def test_batches_are_mostly_full_and_never_too_large():
    sizes = []

    def counting(planes, legal):
        assert (planes.dtype, planes.shape[1:], legal.dtype) == (np.float32, (2, 1, 6, 7), bool)
        sizes.append(len(planes))
        return uniform(planes, legal)

    played = qubic.self_play("connect-four", counting, games=128, simulations=16, batch=16, seed=1)
    assert (played["batches"], max(sizes)) == (len(sizes), 16)
    assert played["evaluations"] == sum(sizes) - played["unused_guesses"]
    assert played["batch_fill"] == pytest.approx(played["evaluations"] / len(sizes) / 16)
    assert played["batch_fill"] > 0.8


def test_guesses_save_batches_and_change_no_game():
    def play(guesses):
        network = qubic.line_network(ROOT / "tests/data/small-qubic.h5")
        played = qubic.self_play("qubic", network, games=32, seed=1, guesses=guesses, out="a.h5")
        return played, qubic.load_positions("a.h5")

    (plain, plain_games), (guessing, games) = play(False), play(True)
    np.testing.assert_equal(games, plain_games)
    assert guessing["batches"] < plain["batches"] / 2
    assert plain["unused_guesses"] == 0


@pytest.mark.parametrize(
    ("spoil", "expected"),
    [
        (lambda logits, chances: (logits[:, :7], chances), r"logits of shape \(2, 42\).*\(2, 7\)"),
        (lambda logits, chances: (logits, chances[:, 0]), r"chances of shape \(2, 3\)"),
        (lambda logits, chances: (logits * np.nan, chances), "no NaN"),
        (lambda logits, chances: (logits + np.inf, chances), "infinity"),
        (lambda logits, chances: (logits, chances * np.nan), "NaN"),
        (lambda logits, chances: (logits, chances * 3), "sum to 1"),
        (lambda logits, chances: logits, r"expected \(logits, chances\)"),
        (lambda logits, chances: ("words", chances), "arrays of numbers"),
        (lambda logits, chances: (logits + 1j, chances), "complex"),
        (lambda logits, chances: (None, chances), "logits of shape"),
    ],
)
def test_a_wrong_answer_is_a_value_error_that_says_what_was_expected(spoil, expected):
    with pytest.raises(ValueError, match=expected):
        qubic.self_play(
            "connect-four",
            lambda *batch: spoil(*uniform(*batch)),
            games=4,
            batch=2,
            seed=1,
            out="shard.h5",
        )
    assert not Path("shard.h5").exists()


def test_a_file_that_is_no_shard_is_not_replaced():
    Path("notes.h5").write_text("mine")
    with pytest.raises(ValueError, match="not a shard"):
        qubic.self_play("cube3", uniform, games=1, out="notes.h5")
    assert Path("notes.h5").read_text() == "mine"


def test_examples_are_distributions_over_legal_moves_also_when_turned():
    played = qubic.self_play("score-four", uniform, games=10, simulations=8, seed=1, out="shard.h5")
    plain = qubic.load_positions("shard.h5", outcome_weight=0)
    turned = qubic.load_positions("shard.h5", outcome_weight=0, symmetries=True, seed=1)
    for data in plain, turned:
        assert data["planes"].shape == (played["positions"], 2, 4, 4, 4)
        assert not data["policy"][~data["legal"]].any()
        np.testing.assert_allclose([data["policy"].sum(1), data["value"].sum(1)], 1, atol=1e-5)
        np.testing.assert_array_equal(data["value"], plain["search_value"])
    assert (plain["planes"] != turned["planes"]).any()

    # The network is the same under every symmetry, so policies have turned with their boards.
    def agreement(data):
        logits, _ = qubic.line_network(qubic.Game("score-four"))(data["planes"], data["legal"])
        return (np.where(data["legal"], logits, 0) * data["policy"]).sum(1)

    np.testing.assert_allclose(agreement(turned), agreement(plain), atol=1e-3)


def test_shards_of_two_games_and_planes_of_no_position_are_refused():
    for game in "cube3", "tic-tac-pro":
        qubic.self_play(game, uniform, games=1, out=f"{game}.h5")
    with pytest.raises(ValueError, match="its games are of tic-tac-pro"):
        qubic.load_positions(".")
    with pytest.raises(ValueError, match="unfinished positions"):
        qubic.line_network(qubic.Game("cube3"))(np.ones((1, 2, 3, 3, 3)), None)


def test_the_batches_do_not_depend_on_the_threads():
    def batches(threads):
        seen = []

        def recording(planes, legal):
            seen.append(planes.tobytes())
            return uniform(planes, legal)

        qubic.self_play(
            "qubic", recording, games=40, simulations=8, batch=8, seed=1, threads=threads
        )
        return seen

    assert batches(1) == batches(3)


@pytest.mark.parametrize("name", ["connect-four", "tic-tac-toe:wild"])
def test_each_row_has_its_game_its_move_and_what_the_search_found(name):
    game = qubic.Game(name)
    keys = {"games": 5, "simulations": 30, "threats": False, "seed": 1}
    qubic.self_play(game, uniform, out="shard.h5", **keys)
    data = qubic.load_positions("shard.h5")
    for planes, number, ply, move, outcome in zip(
        *(data[key] for key in ("planes", "game", "ply", "move", "outcome")), strict=True
    ):
        played = qubic.inspect("shard.h5", number=number + 1)
        moves = [turn["move"] for turn in played["turns"]]
        assert game.position_from(planes) == game.position(" ".join(moves[:ply]))
        assert game.move_name(move) == moves[ply]
        first = ["loss", "draw", "win"].index(played["first_player_outcome"]) - 1
        assert outcome == first * (-1) ** ply

    for rows in data, qubic.load_positions("shard.h5", symmetries=True, seed=1):
        assert rows["policy"][np.arange(len(rows["move"])), rows["move"]].all()
        assert not rows["visits"][~rows["legal"]].any()
        assert (np.abs(rows["move_values"][rows["visits"] > 0]) <= 1).all()
        won = rows["search_value"][:, 0] == 1
        assert won.any()
        assert (rows["move_values"][won, rows["move"][won]] == 1).all()


def test_a_shard_without_move_values_adds_none():
    keys = {"games": 2, "simulations": 4, "seed": 1}
    qubic.self_play("connect-four", uniform, out="a.h5", move_values=False, **keys)
    qubic.self_play("connect-four", uniform, out="b.h5", **keys)
    assert "visits" not in qubic.load_positions("a.h5")
    both = qubic.load_positions(["a.h5", "b.h5"])
    assert np.isnan(both["move_values"][both["game"] < 2]).all()


def test_a_search_agent_takes_the_model_agents_options():
    game = qubic.Game("connect-four")
    network, position = qubic.line_network(game), game.position("17")
    ours = qubic.search_agent(network, 30, exploration=20, temperature=2, search={"caution": False})
    spec = "model:sims=30,exploration=20,temperature=2,caution=off"
    moves = [qubic.choose_move(position, ours, seed=seed) for seed in range(12)]
    assert moves == [qubic.choose_move(position, spec, seed=seed) for seed in range(12)]
    assert len(set(moves)) > 1
    with pytest.raises(qubic.InputError, match="grapf"):
        qubic.choose_move(position, qubic.search_agent(network, search={"grapf": False}))
