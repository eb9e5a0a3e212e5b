import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from conftest import BUILD, ROOT

WITHOUT_TORCH = """
import sys
sys.modules["torch"] = None
import qubic
assert qubic.__file__.startswith(sys.argv[1])
qubic.train("tic-tac-toe", iterations=1, self_play={"games": 4}, evaluation={"opponents": []})
print(qubic.choose_move(qubic.Game("tic-tac-toe").position("11 22 12"), "model"))
"""


def test_the_installed_package_works_outside_the_checkout_and_without_pytorch():
    stage = Path("stage").resolve()
    install = [os.environ["QUBIC_CMAKE"], "--install", BUILD, "--component", "python"]
    subprocess.run(install, env={**os.environ, "DESTDIR": str(stage)}, check=True)
    [marker] = stage.rglob("py.typed")
    assert not any(path.is_symlink() for path in stage.rglob("*"))
    finished = subprocess.run(
        [sys.executable, "-c", WITHOUT_TORCH, stage],
        env={"PYTHONPATH": str(marker.parents[1])},
        capture_output=True,
        text=True,
    )
    assert finished.stdout == "13\n", finished.stderr


@pytest.mark.parametrize("guide", ["python.md", "own-network.md"])
def test_the_guides_snippets_run(guide):
    for needed in "gymnasium", "onnxscript":
        pytest.importorskip(needed)
    snippets = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / guide).read_text(), re.DOTALL)
    assert len(snippets) >= 4
    exec("\n".join(snippets), {})
