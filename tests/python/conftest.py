import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).parents[2]
TINY = ROOT / "tests/data/tiny.toml"
BUILD = Path(os.environ["QUBIC_BUILD"])
PROGRAM = BUILD / "bin/qubic"


def command(*words):
    finished = subprocess.run(
        [PROGRAM, *map(str, words), "--json"], capture_output=True, check=True
    )
    return json.loads(finished.stdout)


def uniform(planes, legal):
    return np.zeros(legal.shape), np.full((len(planes), 3), 1 / 3)


def first_legal(position):
    return position.legal_moves()[0]


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("QUBIC_EVERY_TEST"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
