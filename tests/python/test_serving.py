import subprocess
import sys
from pathlib import Path

import pytest

import qubic
from conftest import command

ENGINE = """
import qubic

def chatty(position):
    print("bestmove 33")
    return position.legal_moves()[0]

qubic.serve({agent}, "tic-tac-toe")
"""
SEARCHING = "qubic.search_agent(qubic.line_network(qubic.Game('tic-tac-toe')), 20)"


def engine(agent):
    Path("engine.py").write_text(ENGINE.format(agent=agent))
    return [sys.executable, "engine.py"]


def talk(agent, *lines):
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run(engine(agent), input=text, capture_output=True, text=True)


def test_a_served_agent_plays_tournaments_and_is_graded():
    spec = "ugi:sims=20,command=" + " ".join(engine(SEARCHING))
    game = "--game", "tic-tac-toe"
    played = command("tournament", *game, "--agent", spec, "--agent", "random", "--games", 4)
    assert played["forfeited_games"] == []
    assert played["matches"][0]["score"] > 0.5
    Path("positions.tsv").write_text("11 21 12 22\t13\n")
    assert command("grade", "positions.tsv", *game, "--agent", spec)["accuracy"] == 1


def test_what_an_agent_prints_stays_out_of_the_protocol():
    finished = talk("chatty", "position startpos moves 11", "go")
    assert finished.stdout.splitlines()[-1] == "bestmove 12"
    assert "bestmove 33" not in finished.stdout
    assert "bestmove 33" in finished.stderr


def test_a_served_agent_refuses_another_game():
    agents = ["ugi:command=" + " ".join(engine("chatty")), "random"]
    with pytest.raises(qubic.InputError, match="it plays only tic-tac-toe"):
        qubic.tournament("tic-tac-toe:misere", agents, games=2)


def test_an_agents_exception_ends_the_engine_with_its_traceback():
    finished = talk("lambda position: 1 / 0", "go")
    assert finished.returncode == 1
    assert "ZeroDivisionError" in finished.stderr
