import subprocess
import sys

import pytest

from conftest import TINY

# Python deletes `slow` once it has begun to end the threads that want the GIL.
PROGRAM = """
import atexit, os, sys, threading, time
later = []
atexit.register(lambda: print(qubic.solve(qubic.Game("tic-tac-toe"))["value"]))
atexit.register(lambda: [action() for action in later])
import numpy as np
import qubic

class Slow:
    def __init__(self):
        self.gate = threading.Lock()
        self.gate.acquire()

    def __del__(self, sleep=time.sleep):
        self.gate.release()
        sleep(0.2)

def uniform(planes, legal):
    return np.zeros(legal.shape), np.full((len(planes), 3), 1 / 3)

def work(gate):
    game = qubic.Game()
    while True:
        {work}

sys.modules["slow"] = Slow()
thread = threading.Thread(target=work, args=[sys.modules["slow"].gate], daemon=True)
thread.start()
time.sleep(0.3)
{ending}
sys.exit(7)
"""
WORK = {
    "solve": "qubic.solve(qubic.Game('score-four'), seconds=1e6)",
    "train": f"qubic.train({str(TINY)!r}, iterations=100_000, progress=False)",
    "self_play": "qubic.self_play(game, uniform, games=50_000)",
    "short calls": "qubic.choose_move(game.position(), 'model:sims=1')",
    "nested calls": "qubic.choose_move(game.position(), lambda _: qubic.solve('score-four'))",
    "a waiting agent": "qubic.choose_move(game.position(), lambda _: gate.acquire())",
    "line_network": "qubic.line_network(game)(game.position().arrays()[0].repeat(500, 0))",
}


def ending_of(work, ending=""):
    program = PROGRAM.format(work=work, ending=ending)
    finished = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", program], capture_output=True, text=True, timeout=60
    )
    return finished.returncode, finished.stdout, finished.stderr


@pytest.mark.parametrize("name", WORK)
def test_python_exits_cleanly_while_a_daemon_thread_is_in_a_call(name):
    assert ending_of(WORK[name]) == (7, "draw\n", "")


def test_a_call_has_stopped_before_later_exit_handlers_run():
    work = f"try: {WORK['solve']}\n        except SystemExit: print('stopped'); raise"
    ending = "later.append(lambda: thread.join(10))"
    assert ending_of(work, ending) == (7, "stopped\ndraw\n", "")


def test_a_forked_child_does_not_wait_for_its_parents_calls():
    work = "qubic.choose_move(game.position(), 'rollout:sims=1000000000')"
    assert ending_of(work, "if os.fork(): os.wait()") == (7, 2 * "draw\n", "")
