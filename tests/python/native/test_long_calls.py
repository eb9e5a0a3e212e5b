import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import qubic
from conftest import TINY, uniform

WITH_A_CALLBACK = {
    "self_play": lambda wrap: qubic.self_play("qubic", wrap(uniform), games=8, batch=2, seed=1),
    "search": lambda wrap: qubic.tournament(
        "qubic", [qubic.search_agent(wrap(uniform), 5), "random"], threads=4
    ),
    "function": lambda wrap: qubic.tournament(
        "qubic", [wrap(lambda at: at.legal_moves()[0]), "random"], threads=4
    ),
}
ENDLESS = {
    "solve": lambda: qubic.solve(qubic.Game("score-four"), seconds=1e6),
    "tournament": lambda: qubic.tournament("qubic", ["rollout:sims=1000000000", "random"]),
    "train": lambda: qubic.train(TINY, iterations=100_000),
    "self_play": lambda: qubic.self_play("qubic", uniform, games=50_000, simulations=10_000),
}


@pytest.mark.parametrize("name", WITH_A_CALLBACK)
def test_callbacks_run_on_the_callers_thread_and_their_exception_reaches_it_unchanged(name):
    error, threads = LookupError("mine"), []

    def failing_later(function):
        def callback(*arguments):
            threads.append(threading.current_thread())
            if len(threads) == 20:
                raise error
            return function(*arguments)

        return callback

    with pytest.raises(LookupError) as raised:
        WITH_A_CALLBACK[name](failing_later)
    assert raised.value is error
    assert threads == 20 * [threading.current_thread()]


@pytest.mark.parametrize("name", ENDLESS)
def test_other_threads_go_on_and_ctrl_c_stops_it(name):
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[name]()
    signal.signal(signal.SIGINT, previous)


def test_calls_nest_and_run_side_by_side():
    def solving(position):
        return qubic.solve(position)["move"]

    with ThreadPoolExecutor() as pool:
        results = pool.map(
            lambda seed: qubic.tournament("tic-tac-toe", [solving, "random"], games=4, seed=seed),
            [1, 2],
        )
    assert [result["matches"][0]["losses"] for result in results] == [0, 0]


def test_notes_reach_stderr_unless_progress_is_off(capsys):
    qubic.train(TINY, iterations=1, out="loud")
    assert "iteration 1/1" in capsys.readouterr().err
    qubic.train(TINY, iterations=1, out="quiet", progress=False)
    assert capsys.readouterr() == ("", "")
