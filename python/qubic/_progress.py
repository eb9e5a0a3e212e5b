"""Progress and notes on stderr, and warnings through `warnings`."""

import shutil
import sys
import time
import warnings
from inspect import currentframe
from traceback import walk_stack

WARNING = "warning: "


def warn(message: str) -> None:
    """Names the user's line, which is the first outside this package."""
    callers = (frame.f_globals.get("__package__") for frame, _ in walk_stack(currentframe()))
    level = next((n for n, package in enumerate(callers, 1) if package != __package__), 1)
    warnings.warn(message, stacklevel=level)


class Display:
    """A line that is redrawn on a terminal, or printed now and then. Quick work shows nothing."""

    def __init__(self, shown: bool) -> None:
        self._shown = shown and sys.stderr is not None
        self._redraws = self._shown and sys.stderr.isatty()
        self._last_shown = time.monotonic()
        self._visible = False

    def progress(self, line: str) -> None:
        """An empty line means that no stage is under way."""
        if not line:
            self._erase()
        elif self._shown and time.monotonic() - self._last_shown > (0.2 if self._redraws else 10):
            self._last_shown = time.monotonic()
            self._visible = self._redraws
            width = shutil.get_terminal_size().columns - 1
            self._write(f"\r{line[:width]}\x1b[K" if self._redraws else f"{line}\n")

    def note(self, sentence: str) -> None:
        if sentence.startswith(WARNING):
            self._erase()
            warn(sentence.removeprefix(WARNING))
        elif self._shown:
            self._erase()
            self._write(f"{sentence}\n")

    def _erase(self) -> None:
        if self._visible:
            self._write("\r\x1b[K")
        self._visible = False

    @staticmethod
    def _write(text: str) -> None:
        print(text, end="", file=sys.stderr, flush=True)
