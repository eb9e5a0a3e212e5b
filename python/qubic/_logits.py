"""Finds logits that are something else. A search would take them, and only play worse."""

from collections.abc import Callable

import numpy as np

from qubic._arrays import Floats, Mask
from qubic._native import InputError

HIGHEST_MASK = -9000  # Above -1e4, however that is rounded.
SHARES_THAT_CONVINCE = 8  # Fewer could be logits that sum to 1 by chance, or a fixed bonus.


class LogitCheck:
    """Follows an evaluator's batches until one shows that it gives logits, as most first do."""

    def __init__(self) -> None:
        self._has_left_a_legal_move = False
        self._may_be_probabilities = True
        self._shares: set[tuple[int, float]] = set()

    def see(self, logits: Floats, legal: Mask, unmasked: Callable[[], Floats | None]) -> None:
        """`unmasked` gives the batch's logits with every move called legal, if that can be had."""
        if not self._has_left_a_legal_move and not legal.all():
            self._refuse_an_inverted_mask(logits, legal)
        if self._may_be_probabilities:
            self._refuse_probabilities(logits, legal, unmasked)

    def _refuse_an_inverted_mask(self, logits: Floats, legal: Mask) -> None:
        if np.array_equal(logits <= HIGHEST_MASK, legal):
            raise InputError(
                "the evaluator: its logits mask the legal moves and no others; "
                "`legal` is True where a move may be played, so mask `~legal`"
            )
        self._has_left_a_legal_move = True

    def _refuse_probabilities(
        self, logits: Floats, legal: Mask, unmasked: Callable[[], Floats | None]
    ) -> None:
        shares = np.where(legal, logits, np.float32(0))
        if not _are_parts_of_distributions(shares):
            self._may_be_probabilities = False
            return
        # Equal probabilities are equal logits too.
        uneven = (legal & (shares != shares.max(1, keepdims=True))).any(1)
        if not uneven.any():
            return
        if not _are_distributions(shares):
            # A softmax over all moves may have been masked. Small logits look just the same.
            whole = logits if _are_distributions(logits) else unmasked()
            if whole is None or not _are_distributions(whole):
                self._may_be_probabilities = False
                return
            shares = whole
        rows = shares[uneven]
        self._shares.update(zip(rows.nonzero()[1].tolist(), rows[rows != 0].tolist(), strict=True))
        if len(self._shares) >= SHARES_THAT_CONVINCE:
            raise InputError(
                "the evaluator: expected logits, but got probabilities, which would flatten the "
                "policy; leave out the softmax over the moves, or return its log"
            )


def _are_parts_of_distributions(rows: Floats) -> bool:
    if not ((rows >= 0) & (rows <= 1)).all():
        return False
    sums = rows.sum(1)
    return bool(((sums > 0) & (sums <= 1 + _rounding_of(rows))).all())


def _are_distributions(rows: Floats) -> bool:
    return _are_parts_of_distributions(rows) and bool((rows.sum(1) >= 1 - _rounding_of(rows)).all())


def _rounding_of(rows: Floats) -> float:
    beyond_half_precision = rows.view(np.uint32) & 0x1FFF
    return 1e-4 if beyond_half_precision.any() else 1e-2
