from pathlib import Path

import pytest

import qubic
from conftest import ROOT, TINY, command, uniform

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


def first_legal(position):
    return position.legal_moves()[0]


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


def test_training_is_the_commands():
    printed = command("train", TINY, "--set=iterations=2", "--set=self_play.games=8", "--out=run")
    Path("run").rename("by-command")
    assert untimed(qubic.train(TINY, iterations=2, self_play={"games": 8}, out="run")) == untimed(
        printed
    )
    assert command("inspect", "run")["hash"] == command("inspect", "by-command")["hash"]
    assert qubic.train("run", iterations=3)["games"] == 24


def test_a_function_is_an_agent_under_its_own_name():
    result = qubic.tournament("qubic", [first_legal, "threat"], games=4, out="match")
    assert [agent["name"] for agent in result["agents"]] == ["first_legal", "threat"]
    assert (result["matches"][0]["losses"], result["matches"][0]["forfeits"]) == (4, [0, 0])
    assert command("review", "match", "--number=1")["moves"][0]["move"] == "111"


@pytest.mark.parametrize("answer", ["99", "", None, 3.5])
def test_an_illegal_move_forfeits(answer):
    result = qubic.tournament(SMALL, [lambda position: answer, "random"], games=2)
    assert result["matches"][0]["forfeits"] == [2, 0]
    assert result["forfeited_games"][0]["reason"] == "played an illegal move"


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
    assert qubic.choose_move(position, ours) == qubic.choose_move(position, "model:sims=60")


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


def test_an_illegal_move_is_a_warning_in_a_tournament_and_an_error_elsewhere(capfd):
    qubic.tournament(SMALL, [lambda _: "zz", "random"], games=2)
    assert "forfeited" in capfd.readouterr().err
    with pytest.raises(qubic.InputError, match="illegal"):
        qubic.choose_move(SMALL.position("22"), lambda _: "zz")


def test_the_files_of_a_run_are_not_replaced():
    qubic.train(TINY, game=SMALL, iterations=1, out="run")
    with pytest.raises(qubic.InputError, match="no model"):
        qubic.torch.save(qubic.torch.load("run"), "run/checkpoint.h5")
    with pytest.raises(qubic.InputError, match="games of the run"):
        qubic.self_play(SMALL, qubic.line_network("run"), games=1, out="run/games/000001.h5")
