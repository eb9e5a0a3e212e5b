"""The command `qubic` that pip installs, which becomes the program inside the package."""

import os
import sys
from pathlib import Path


def main() -> None:
    program = Path(__file__).parent / "bin/qubic"
    os.execv(program, [str(program), *sys.argv[1:]])
