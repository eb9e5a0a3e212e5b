import copy
import inspect
import pickle
import re
import subprocess
from datetime import timedelta
from pathlib import Path

import numpy as np
import pytest

import qubic
from conftest import PROGRAM, ROOT, TINY, command, first_legal, uniform

SMALL = qubic.Game("tic-tac-toe")


def untimed(value):
    if isinstance(value, list):
        return [untimed(item) for item in value]
    if isinstance(value, dict):
        return {
            key: untimed(item)
            for key, item in value.items()
            if not key.endswith(("seconds", "_ms", "_per_second"))
        }
    return value


def test_each_function_returns_what_its_command_prints():
    tests = Path("few.tsv")
    tests.write_text("".join((ROOT / "tests/data/hard-wins.tsv").read_text().splitlines(True)[-5:]))
    small = ["--game", SMALL]
    for ours, words in [
        (
            qubic.tournament(SMALL, ["level:n=2", "threat"], games=6, openings="random:2", seed=3),
            [
                "tournament",
                *small,
                "--agent=level:n=2",
                "--agent=threat",
                "--games=6",
                "--openings=random:2",
                "--seed=3",
            ],
        ),
        (
            qubic.solve(SMALL.position("22"), all_moves=True),
            ["solve", *small, "--position=22", "--all-moves"],
        ),
        (qubic.analyze(SMALL.position("22 12")), ["analyze", *small, "--position=22 12"]),
        (
            qubic.audit(SMALL, "model", goal="draw", seat="second"),
            ["audit", *small, "--agent=model", "--goal=draw", "--as=second"],
        ),
        (
            qubic.grade("qubic", "threat", tests, nodes=100),
            ["grade", tests, "--agent=threat", "--nodes=100"],
        ),
    ]:
        assert untimed(ours) == untimed(command(*words))


def test_every_command_with_json_is_a_function_with_all_its_options():
    def flags_in(*words):
        return subprocess.run([PROGRAM, *words, "--help"], capture_output=True, text=True).stdout

    renamed = {"as": "seat", "for": "duration", "run": "runs"}
    of_the_console = {"help", "version", "json", "color", "layout", "level"}
    names = [
        name for name in re.findall(r"^  (\w+)", flags_in(), re.M) if "--json" in flags_in(name)
    ]
    assert len(names) > 15
    for name in names:
        parameters = inspect.signature(getattr(qubic, name)).parameters
        for flag in set(re.findall(r"^  --([\w-]+)", flags_in(name), re.M)) - of_the_console:
            keyword = renamed.get(flag, flag.replace("-", "_"))
            assert keyword in parameters or f"{keyword}s" in parameters, (name, flag)


def test_certificates_books_and_the_rest_are_pythons_too():
    won = SMALL.position("22 12")
    assert qubic.solve(won, memory=8, guide="none", certificate="win.txt")["value"] == "win"
    assert qubic.verify("win.txt")["valid"]
    with pytest.warns(UserWarning, match="a draw has none"):
        assert "certificate" not in qubic.solve(SMALL, certificate="draw.txt")
    assert qubic.book(won, out="book.tsv", seconds=1)["winner"] == "x"
    assert qubic.perft(SMALL, depth=2)["nodes"] == 72
    assert qubic.review(game=SMALL, position="22 12 11 33 31 13 21")["losing_turn"] == 2
    assert len(qubic.puzzle("qubic", theme="threats", count=2, seed=1)["puzzles"]) == 2
    swept = qubic.sweep(
        TINY,
        game=SMALL,
        vary={"training.optimiser": ["muon", "adam"]},
        iterations=1,
        seeds=1,
        out="s",
    )
    assert qubic.inspect(swept["groups"][1]["runs"][0])["iteration"] == 1
    assert Path(qubic.report("s")["report"]).exists()


def test_training_is_the_commands():
    printed = command("train", TINY, "--set=iterations=2", "--set=self_play.games=8", "--out=run")
    Path("run").rename("by-command")
    assert untimed(qubic.train(TINY, iterations=2, self_play={"games": 8}, out="run")) == untimed(
        printed
    )
    assert command("inspect", "run")["hash"] == command("inspect", "by-command")["hash"]
    assert qubic.train("run", iterations=3)["games"] == 24


def test_a_run_takes_a_duration_and_gives_its_ratings():
    result = qubic.train(TINY, duration=timedelta(seconds=1), out="run")
    assert [result["ratings"][end]["iteration"] for end in (0, -1)] == [0, result["iterations"]]
    assert result["ratings"] == command("inspect", "run")["ratings"]
    with pytest.raises(qubic.InputError, match="duration: expected a time with its unit"):
        qubic.train("run", duration=30)


def test_a_function_is_an_agent_under_its_own_name():
    result = qubic.tournament(
        "qubic", [first_legal, "threat"], games=4, openings="none", out="match"
    )
    assert [agent["name"] for agent in result["agents"]] == ["first_legal", "threat"]
    assert (result["matches"][0]["losses"], result["matches"][0]["forfeits"]) == (4, [0, 0])
    assert command("review", "match", "--number=1")["moves"][0]["move"] == "111"


@pytest.mark.parametrize("answer", ["99", "", None])
def test_an_illegal_move_forfeits(answer):
    with pytest.warns(UserWarning, match="forfeited"):
        result = qubic.tournament(SMALL, [lambda position: answer, "random"], games=2)
    assert result["matches"][0]["forfeits"] == [2, 0]
    assert result["forfeited_games"][0]["reason"] == "played an illegal move"


@pytest.mark.parametrize("answer", [np.int64(3), 3, 3.5, True, np.array([3]), ("3", 0.5)])
def test_a_move_that_is_no_name_is_refused(answer):
    position = qubic.Game("connect-four").position()
    for action in (
        lambda: qubic.tournament(position.game, [lambda _: answer, "random"], games=2),
        lambda: qubic.choose_move(position, lambda _: answer),
        lambda: position.play(answer),
        lambda: position.move_index(answer),
    ):
        with pytest.raises(qubic.InputError, match=r"game\.move_name"):
            action()


def test_a_name_may_be_a_string_of_numpys():
    assert qubic.choose_move(SMALL.position(), lambda at: np.array(at.legal_moves())[4]) == "22"


def test_a_random_move_is_new_unless_it_is_seeded():
    def moves(**seed):
        return {qubic.choose_move(qubic.Game().position(), "random", **seed) for _ in range(10)}

    assert len(moves()) > len(moves(seed=1)) == 1


@pytest.mark.parametrize("protocol", [pickle.HIGHEST_PROTOCOL, 0])
def test_agents_and_the_line_network_are_pickled_and_copied(protocol):
    position = qubic.Game("connect-four").position("4453")
    network = qubic.line_network(position.game)
    for copied in lambda value: pickle.loads(pickle.dumps(value, protocol)), copy.deepcopy:
        np.testing.assert_equal(copied(network)(*position.arrays()), network(*position.arrays()))
        for agent in (
            qubic.search_agent(network, 20),
            qubic.search_agent(uniform, 20),
            qubic.function_agent(first_legal),
        ):
            assert copied(agent).name == agent.name
            ours, theirs = (
                qubic.choose_move(position, it, seed=1) for it in (agent, copied(agent))
            )
            assert ours == theirs


def test_a_whole_number_may_be_of_any_type_of_number():
    result = qubic.tournament(
        SMALL, ["random", "threat"], games=4.0, seed=np.int64(2), threads=np.float32(1)
    )
    assert result["matches"][0]["games"] == 4
    assert qubic.solve(SMALL, nodes=1e6)["value"] == "draw"


def test_a_function_is_audited_only_if_declared_repeatable():
    with pytest.raises(ValueError, match="always makes the same moves"):
        qubic.audit(SMALL, first_legal, goal="draw")
    declared = qubic.function_agent(first_legal, repeatable=True)
    assert qubic.audit(SMALL, declared, goal="draw")["result"] == "refuted"


def test_a_search_agent_with_the_line_network_is_the_model_agent():
    game = qubic.Game("connect-four")
    ours = qubic.search_agent(qubic.line_network(game), 60)
    position = game.position("4453")
    assert (
        qubic.analyze(position, ours, nodes=0)["moves"]
        == qubic.analyze(position, "model:sims=60", nodes=0)["moves"]
    )
    assert len({qubic.choose_move(position, each, seed=1) for each in (ours, "model:sims=60")}) == 1


def test_games_at_once_share_a_search_agents_batches():
    sizes = []

    def counting(planes, legal):
        sizes.append(len(planes))
        return uniform(planes, legal)

    def match(threads):
        agents = [qubic.search_agent(counting, 20), "heuristic"]
        return untimed(qubic.tournament("connect-four", agents, games=8, threads=threads))

    assert match(1) == match(8)
    assert max(sizes) > 1


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (lambda: qubic.tournament(SMALL, ["random", "threat"], gaems=2), "games"),
        (lambda: qubic.tournament(SMALL, ["random", "threat"], threads=0), "threads"),
        (lambda: qubic.tournament(SMALL, ["random"]), "two agents"),
        (lambda: qubic.tournament(SMALL, ["random", "threat"], games=4.5), "got '4.5'"),
        (lambda: qubic.tournament(SMALL, ["random", "threat"], seed=2**63), "too large"),
        (lambda: qubic.solve(SMALL, nodes=True), "nodes: expected a whole number"),
        (lambda: qubic.train(), "name a config"),
        (lambda: qubic.train(TINY, training={"gradient": "libtorch"}), "only the command"),
        (lambda: qubic.solve(SMALL, seconds=float("nan")), "seconds"),
        (lambda: qubic.analyze(SMALL, first_legal), "search tree"),
        (lambda: qubic.analyze(SMALL.position("11 21 12 22 13")), "over"),
        (lambda: qubic.grade(SMALL, "random", "missing.tsv"), "missing.tsv"),
    ],
)
def test_bad_input_is_a_value_error_with_its_cause(action, cause):
    with pytest.raises(ValueError, match=cause):
        action()


def test_a_tournament_of_functions_is_never_answered_from_an_earlier_one():
    qubic.tournament(SMALL, [first_legal, "random"], games=2, out="match")
    with pytest.raises(qubic.InputError, match="may have changed"):
        qubic.tournament(SMALL, [first_legal, "random"], games=2, out="match")


@pytest.mark.parametrize("progress", [True, False])
def test_warnings_are_pythons_and_name_the_callers_line(progress, capfd):
    with pytest.warns(UserWarning, match="forfeited") as caught:
        qubic.tournament(SMALL, [lambda _: "zz", first_legal], games=8, progress=progress)
    assert [str(each.message).split()[0] for each in caught] == ["games"]
    assert {each.filename for each in caught} == {__file__}
    assert "forfeited" not in capfd.readouterr().err


def test_an_illegal_move_is_an_error_outside_a_tournament():
    with pytest.raises(qubic.InputError, match="illegal"):
        qubic.choose_move(SMALL.position("22"), lambda _: "zz")


def test_the_files_of_a_run_are_not_replaced():
    qubic.train(TINY, game=SMALL, iterations=1, out="run")
    with pytest.raises(qubic.InputError, match="own files"):
        qubic.torch.save(qubic.torch.load("run"), "run/checkpoint.h5")
    with pytest.raises(qubic.InputError, match="own files"):
        qubic.self_play(SMALL, qubic.line_network("run"), games=1, out="run/games/000001.h5")


def test_a_shipped_models_name_is_answered_with_its_path():
    with pytest.raises(qubic.InputError, match=r"give \S+/connect-four.h5"):
        qubic.analyze(qubic.Game("grid:8x6,line=4,gravity"), "model:file=connect-four,transfer=on")


def test_a_grid_in_place_of_a_config_starts_warm():
    qubic.train("grid:5x4,line=4", iterations=0, evaluation={"opponents": []}, out="run")
    assert 'start_from = "general"' in Path("run/config.toml").read_text()
