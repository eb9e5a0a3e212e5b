"""A user's evaluator, as the library calls it."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from qubic._arrays import Floats, Mask, as_floats
from qubic._logits import LogitCheck
from qubic._modules import ModuleEvaluator, in_eval_mode, is_module
from qubic._native import InputError

Evaluator = Callable[[Floats, Mask], tuple[Any, Any]]
"""From (planes, legal) to (logits, chances), as arrays or tensors with a row for each position."""


class CheckedEvaluator:
    """Answers with arrays of floats. It serves one call, since a network changes between calls."""

    def __init__(self, evaluate: Evaluator) -> None:
        if not callable(evaluate):
            raise TypeError(f"expected an evaluator, got {type(evaluate).__name__}")
        function = ModuleEvaluator(cast(Any, evaluate)) if is_module(evaluate) else evaluate
        self._evaluate = in_eval_mode(function, evaluate)
        self._check = LogitCheck()

    def __call__(self, planes: Floats, legal: Mask) -> tuple[Floats, Floats]:
        logits, chances = self._answer(planes, legal.copy())  # It may write to its arguments.
        if logits.shape == legal.shape:  # The library says what is wrong with any other.
            logits, chances = logits.copy(), chances.copy()  # Asked again, it may reuse them.
            self._check.see(logits, legal, lambda: self._unmasked_logits(planes, legal))
        return logits, chances

    def _answer(self, planes: Floats, legal: Mask) -> tuple[Floats, Floats]:
        answer = self._evaluate(planes, legal)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise InputError(f"the evaluator: expected (logits, chances), got {answer!r:.60}")
        return as_floats("the evaluator", answer[0]), as_floats("the evaluator", answer[1])

    def _unmasked_logits(self, planes: Floats, legal: Mask) -> Floats | None:
        try:
            logits, _ = self._answer(planes, np.ones_like(legal))
        except Exception:  # It need not cope with moves that are not legal.
            return None
        return logits if logits.shape == legal.shape else None
